"""Wounds: taken, shrugged off and healed."""

from msgspec.structs import replace

from greffe.domain.basics.limits import check_range
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import sealed_sheets
from greffe.domain.campaign.mending.corrections import fix
from greffe.domain.character import CharacterId
from greffe.domain.dystopie.notices import DystopieNoun, DystopieWhy
from greffe.domain.dystopie.points import PHYSICAL, Purpose, spend
from greffe.domain.dystopie.sheet import MOST_DAMAGE, Points
from greffe.domain.dystopie.state import SUPERFICIAL_WOUND, DystopieDecision, DystopieTable, Wound
from greffe.domain.log.entry import Command, OwnCommand
from greffe.domain.log.events import Event

SHRUG_COST = 1


class Wounded(Event, frozen=True, tag="dystopie.wounded"):
    who: CharacterId
    damage: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        wounds = table.characters[self.who].wounds
        return table.changing(self.who, wounds=(*wounds, Wound(self.damage)))


class WoundIgnored(Event, frozen=True, tag="dystopie.wound_ignored"):
    """`place` counts from 1 in the character's list of wounds."""

    who: CharacterId
    place: int
    damage: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        wounds = list(table.characters[self.who].wounds)
        wounds[self.place - 1] = Wound(self.damage, ignored=True)
        return table.changing(self.who, wounds=tuple(wounds))


class Healed(Event, frozen=True, tag="dystopie.healed"):
    who: CharacterId
    damage: int
    remaining: tuple[Wound, ...] = ()

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return table.changing(self.who, wounds=self.remaining)


class Hurt(Command, frozen=True, tag="dystopie.wound"):
    """Damage that the GM deals outright: armour does not count."""

    who: CharacterId
    damage: int
    fixes: int | None = None

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.character(self.who)
        fix(decision, self.fixes)
        check_range(DystopieNoun.DAMAGE, self.damage, 1, MOST_DAMAGE, field="damage")
        inflict(decision, self.who, self.damage)


class Heal(Command, frozen=True, tag="dystopie.heal"):
    """Heals `damage`, oldest wound first, or else every wound, ignored ones too."""

    who: CharacterId
    damage: int | None = None
    fixes: int | None = None

    def decide(self, decision: DystopieDecision) -> None:
        character = decision.table.character(self.who)
        if not character.wounds:
            raise Refusal(DystopieWhy.UNHURT, name=character.name, field="who")
        fix(decision, self.fixes)
        if self.damage is None:
            decision.record(Healed(self.who, character.damage))
            return
        check_range(DystopieNoun.DAMAGE, self.damage, 1, MOST_DAMAGE, field="damage")
        care, remaining = self.damage, []
        for wound in character.wounds:
            mended = 0 if wound.ignored else min(wound.damage, care)
            care -= mended
            if mended < wound.damage:
                remaining.append(replace(wound, damage=wound.damage - mended))
        decision.record(Healed(self.who, self.damage - care, tuple(remaining)))


class Shrug(OwnCommand, frozen=True, tag="dystopie.shrug"):
    """One point ignores the latest superficial wound."""

    points: Points

    def decide(self, decision: DystopieDecision) -> None:
        character = decision.table.character(self.who)
        most = SUPERFICIAL_WOUND.on(decision.table)
        superficial = [
            WoundIgnored(self.who, place, wound.damage)
            for place, wound in enumerate(character.wounds, 1)
            if not wound.ignored and wound.damage <= most
        ]
        if not superficial:
            raise Refusal(
                DystopieWhy.NO_SUPERFICIAL_WOUND, name=character.name, most=most, field="who"
            )
        decision.record(superficial[-1])
        spend(decision, self.who, self.points, Purpose.SHRUG, PHYSICAL, SHRUG_COST)


def inflict(decision: DystopieDecision, who: CharacterId, damage: int) -> None:
    decision.record(Wounded(who, damage))
    check_fall(decision, who)
    warn_of_fall(decision, who)


def warn_of_fall(decision: DystopieDecision, who: CharacterId) -> None:
    if (character := decision.table.characters[who]).is_down:
        decision.warn(
            DystopieWhy.HEALTH_REACHED,
            name=character.name,
            damage=character.damage,
            health=character.sheet.health,
        )


def check_fall(decision: DystopieDecision, who: CharacterId) -> None:
    """A sealed health is opened when the damage reaches it."""
    damage = decision.table.characters[who].damage
    sealed_sheets.read_if(decision, who, "health", lambda health: health and damage >= health)
