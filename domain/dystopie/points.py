"""SEC points: who may spend which, and how they come back."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from operator import gt
from typing import ClassVar

from greffe.domain.basics.limits import check_range, check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign import sealed_sheets
from greffe.domain.campaign.mending.corrections import fix
from greffe.domain.character import CharacterId
from greffe.domain.dystopie.notices import DystopieNoun, DystopieWhy
from greffe.domain.dystopie.sheet import Points, Reserve
from greffe.domain.dystopie.state import (
    REST_POINTS,
    DystopieCharacter,
    DystopieDecision,
    DystopieTable,
)
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event

PHYSICAL = (Reserve.CORPUS, Reserve.ENERGIE)
MENTAL = (Reserve.SPIRITUS, Reserve.ENERGIE)


class Purpose(StrEnum):
    DICE = "dice"
    SURGE = "surge"
    SHRUG = "shrug"
    POWER = "power"
    RULING = "ruling"


class PointsSpent(Event, frozen=True, tag="dystopie.points_spent"):
    who: CharacterId
    points: Points
    purpose: Purpose

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        left = table.characters[self.who].points.plus(self.points, -1)
        return table.changing(self.who, points=left)


class PointsRegained(Event, frozen=True):
    """`points` is what came back, once the maximum had its say."""

    who: CharacterId
    points: Points

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return table.changing(self.who, points=table.characters[self.who].points.plus(self.points))


class Rested(PointsRegained, frozen=True, tag="dystopie.rested"):
    steps: int


class PointsRestored(PointsRegained, frozen=True, tag="dystopie.points_restored"):
    why: str


class Rest(Command, frozen=True, tag="dystopie.rest"):
    """With nobody named, the player characters of the scene rest; between sessions, all do."""

    group: tuple[CharacterId, ...] = ()
    steps: int = 1

    def decide(self, decision: DystopieDecision) -> None:
        table = decision.table
        check_range(DystopieNoun.STEPS, self.steps, 1, field="steps")
        group = table.each_once(self.group, "group") or (
            table.players_in_scene if table.in_session else table.players
        )
        if not group:
            raise Refusal(Why.NOBODY_IN_SCENE, field="group")
        if table.fight and any(character.id in table.fight.fighters for character in group):
            decision.warn(DystopieWhy.REST_IN_FIGHT)
        for character in group:
            boost = sum(drug.recovery for drug in table.under(character).values())
            gain = self.steps * max(REST_POINTS.on(table) + boost, 0)
            decision.record(
                Rested(character.id, _capped(character, Points(gain, gain, gain)), self.steps)
            )


class Restore(Command, frozen=True, tag="dystopie.restore"):
    who: CharacterId
    points: Points
    why: str
    fixes: int | None = None

    def decide(self, decision: DystopieDecision) -> None:
        character = decision.table.character(self.who)
        self.points.check()
        check_text(self.why, optional=self.fixes is not None or decision.version >= 3, field="why")
        fix(decision, self.fixes)
        if not self.points.total:
            raise Refusal(DystopieWhy.NO_POINTS_NAMED, field="points")
        regained = _capped(character, self.points)
        if regained != self.points:
            decision.warn(DystopieWhy.POINTS_OVER_MAXIMUM, name=character.name)
        decision.record(PointsRestored(self.who, regained, self.why))


class Drain(Command, frozen=True, tag="dystopie.drain"):
    """The GM takes points away. No die uses them, so a sealed reserve stays sealed."""

    since: ClassVar[int] = 3

    who: CharacterId
    points: Points

    def decide(self, decision: DystopieDecision) -> None:
        left = decision.table.character(self.who).points
        self.points.check()
        if not self.points.total:
            raise Refusal(DystopieWhy.NO_POINTS_NAMED, field="points")
        for reserve, amount in self.points.named.items():
            is_short = partial(gt, amount - left.of(reserve))
            sealed_sheets.read_if(decision, self.who, reserve.field, is_short)
            if (character := decision.table.character(self.who)).knows(reserve.field):
                _require_points(character, reserve, amount)
        decision.record(PointsSpent(self.who, self.points, Purpose.RULING))


def spend(
    decision: DystopieDecision,
    who: CharacterId,
    points: Points,
    purpose: Purpose,
    serving: Sequence[Reserve],
    cost: int | None = None,
) -> None:
    """Spend points of the reserves `serving` this purpose: exactly `cost` of them, if given."""
    points.check()
    for reserve in points.named:
        read_reserve(decision, who, reserve)
    character = decision.table.character(who)
    closed = None if character.known("can_use_energie") else Reserve.ENERGIE
    usable = [reserve for reserve in serving if reserve is not closed] or list(serving)
    for reserve, amount in points.named.items():
        field = f"points.{reserve}"
        if reserve not in serving:
            raise Refusal(DystopieWhy.WRONG_RESERVE, reserve=reserve, serving=usable, field=field)
        if reserve is closed:
            raise Refusal(DystopieWhy.ENERGIE_CLOSED, name=character.name, field=field)
        _require_points(character, reserve, amount)
    if cost is not None and points.total != cost:
        fields = [reserve.value for reserve in usable]
        raise Refusal(
            DystopieWhy.WRONG_COST, cost=cost, given=points.total, fields=fields, field="points"
        )
    if points.total:
        decision.record(PointsSpent(who, points, purpose))


def _require_points(character: DystopieCharacter, reserve: Reserve, amount: int) -> None:
    if amount > (left := character.points.of(reserve)):
        raise Refusal(
            DystopieWhy.NOT_ENOUGH_POINTS,
            name=character.name,
            reserve=reserve,
            left=left,
            amount=amount,
            field=f"points.{reserve}",
        )


def read_reserve(decision: DystopieDecision, who: CharacterId, reserve: Reserve) -> None:
    if reserve is Reserve.ENERGIE:
        sealed_sheets.read(decision, who, "can_use_energie")
        if not decision.table.character(who).known("can_use_energie"):
            return
    sealed_sheets.read(decision, who, reserve.field)


def check_spent(decision: DystopieDecision, who: CharacterId) -> None:
    """A maximum under what was spent is opened, since only then can it cap the loss."""
    points = decision.table.characters[who].points
    for reserve in Reserve:
        sealed_sheets.read_if(decision, who, reserve.field, partial(gt, -points.of(reserve)))


def _capped(character: DystopieCharacter, gain: Points) -> Points:
    room = character.sheet.maximum.plus(character.points, -1)
    return Points.each(lambda reserve: min(gain.of(reserve), room.of(reserve)))
