"""Powers of Psyconscience, Mutation and cybernetics."""

from collections.abc import Sequence
from typing import ClassVar

from greffe.domain.basics.limits import check_text
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import scenes, sealed_sheets
from greffe.domain.character import CharacterId
from greffe.domain.dystopie.fights import ActionKind, take_action
from greffe.domain.dystopie.notices import DystopieWhy
from greffe.domain.dystopie.points import MENTAL, PHYSICAL, Purpose, read_reserve, spend
from greffe.domain.dystopie.sheet import NO_POINTS, Points, Reserve
from greffe.domain.dystopie.state import (
    DystopieDecision,
    Power,
    PowerKind,
    defined,
)
from greffe.domain.log.entry import OwnCommand
from greffe.domain.log.events import Event

SERVING = {
    PowerKind.PSYCONSCIENCE: MENTAL,
    PowerKind.MUTATION: PHYSICAL,
    PowerKind.CYBER: (Reserve.ENERGIE,),
}


class PowerUsed(Event, frozen=True, tag="dystopie.power_used"):
    who: CharacterId
    power: str
    label: str = ""


class UsePower(OwnCommand, frozen=True, tag="dystopie.use"):
    holds_names: ClassVar[bool] = True

    power: str
    points: Points
    label: str = ""

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        decision.table.character(self.who)
        check_text(self.label, optional=True, field="label")
        power = defined(decision.table.powers, self.power, "power")
        scenes.take_part(decision, self.who)
        points = self.points
        if not points.total and decision.version >= 2:
            points = _unnamed_price(decision, self.who, power)
        trigger(decision, PowerUsed(self.who, self.power, self.label), points)
        take_action(decision, self.who, ActionKind.COMPLEX)


def trigger(decision: DystopieDecision, use: PowerUsed, price: Points) -> None:
    sealed_sheets.read_item(decision, use.who, use.power, "powers")
    table = decision.table
    power, user = defined(table.powers, use.power, "power"), table.character(use.who)
    any_listed = any(character.sheet.powers for character in table.active)
    if any_listed and fold(use.power) not in map(fold, user.sheet.powers):
        decision.warn(DystopieWhy.POWER_NOT_ON_SHEET, name=user.name, item=use.power)
    decision.record(use)
    spend(decision, use.who, price, Purpose.POWER, SERVING[power.kind], power.cost)


def split_points(
    decision: DystopieDecision, who: CharacterId, power: Power, named: Points
) -> tuple[Points, Points]:
    """The power's price, and the points left to buy dice. Named points pay first, if they can."""
    named.check()
    price = _taken(named, SERVING[power.kind], power.cost)
    if price.total:
        return price, named.plus(price, -1)
    return _unnamed_price(decision, who, power), named


def _unnamed_price(decision: DystopieDecision, who: CharacterId, power: Power) -> Points:
    """From the kind's own reserve, then from Énergie."""
    user, price = decision.table.character(who), NO_POINTS
    usable: list[Reserve] = []
    for reserve in SERVING[power.kind]:
        if price.total < power.cost:
            read_reserve(decision, who, reserve)
            user = decision.table.character(who)
            if reserve is not Reserve.ENERGIE or user.known("can_use_energie"):
                usable.append(reserve)
            price = _taken(user.points, usable, power.cost)
    if price.total == power.cost:
        return price
    if not usable:
        raise Refusal(DystopieWhy.ENERGIE_CLOSED, name=user.name, field="power")
    raise Refusal(
        DystopieWhy.POWER_TOO_DEAR,
        name=user.name,
        serving=usable,
        left=price.total,
        cost=power.cost,
        field="power",
    )


def _taken(points: Points, reserves: Sequence[Reserve], most: int) -> Points:
    taken: dict[Reserve, int] = {}
    for reserve in reserves:
        taken[reserve] = min(points.of(reserve), most - sum(taken.values()))
    return Points.each(lambda reserve: taken.get(reserve, 0))
