"""Tests, attacks and defences."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from greffe.domain.basics.limits import check_range
from greffe.domain.basics.notices import Refusal
from greffe.domain.basics.stored import Stored
from greffe.domain.campaign import calls, sealed_sheets
from greffe.domain.character import CharacterId
from greffe.domain.dice.cup import Faces
from greffe.domain.dystopie.fights import (
    SIDES,
    ActionKind,
    offer_defence,
    take_action,
    warn_if_down,
)
from greffe.domain.dystopie.notices import DystopieNoun, DystopieWhy
from greffe.domain.dystopie.pools import Pool, PoolThrow
from greffe.domain.dystopie.sheet import NO_POINTS, UsualTest
from greffe.domain.dystopie.state import (
    MARGIN,
    DystopieDecision,
    DystopieTable,
    ManoeuvreKind,
    defined,
    listed,
)
from greffe.domain.dystopie.wounds import inflict
from greffe.domain.log.entry import Past
from greffe.domain.log.events import Roll

if TYPE_CHECKING:
    from fractions import Fraction

NEEDS = (1, 5)


class Outcome(StrEnum):
    FAILURE = "failure"
    SUCCESS = "success"

    @classmethod
    def of(cls, successes: int, need: int) -> "Outcome":
        return cls.SUCCESS if successes >= need else cls.FAILURE


class Result(Roll, frozen=True, kw_only=True):
    who: CharacterId
    pool: Pool
    dice: Faces
    successes: int
    label: str = ""

    def odds_of(
        self, read: Callable[[int], object], known: int, keys: Iterable[object] = ()
    ) -> "dict[str, Fraction]":
        """The chance of each reading of the number of successes."""
        from greffe.domain.dice import chances

        sure = self.pool.successes(self.dice[:known])
        ways: Counter[object] = Counter()
        for hits, count in chances.ways_to_hit(
            len(self.dice) - known, self.pool.threshold, SIDES
        ).items():
            ways[read(sure + hits)] += count
        return chances.shares(ways, keys)


class Attempt(Result, frozen=True, kw_only=True):
    need: int
    margin: int
    outcome: Outcome

    @property
    def milestone(self) -> object:
        return self.outcome

    def odds(self, known: int) -> "dict[str, Fraction]":
        return self.odds_of(lambda successes: Outcome.of(successes, self.need), known, Outcome)


class Tested(Attempt, frozen=True, tag="dystopie.tested"):
    pass


class Blow(Stored, frozen=True):
    """What stands between an attack's margin and its damage."""

    weapon: str = ""
    weapon_damage: int = 0
    manoeuvre_damage: int = 0
    armour: int = 0
    power: str = ""
    power_damage: int = 0

    def damage(self, margin: int) -> int:
        added = self.weapon_damage + self.manoeuvre_damage + self.power_damage
        return max(margin + added - self.armour, 0)


class Attacked(Attempt, frozen=True, kw_only=True, tag="dystopie.attacked"):
    """`need` includes `guard`, the successes of the target's defence."""

    target: CharacterId
    guard: int = 0
    blow: Blow
    damage: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return replace(
            table, guards={who: n for who, n in table.guards.items() if who != self.target}
        )


class Defended(Result, frozen=True, tag="dystopie.defended"):
    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        guard = table.guards.get(self.who, 0) + self.successes
        test = UsualTest(self.pool.shares[0].name, self.pool.skill)
        table = table.changing(self.who, last_defence=test)
        return replace(table, guards={**table.guards, self.who: guard})

    def odds(self, known: int) -> "dict[str, Fraction]":
        return self.odds_of(int, known)


class RollTest(PoolThrow, frozen=True, kw_only=True, tag="dystopie.roll"):
    need: int = 1
    power: str = ""
    call: int | None = None

    def as_called(self) -> Self:
        return replace(self, call=None, dice=None, points=NO_POINTS, power="")

    def repeats(
        self, past: Past, table: DystopieTable, read: Callable[[str], str]
    ) -> dict[str, str]:
        return calls.label_of_call(self, past, read)

    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        if self.who == who and calls.answers(self, table):
            return True
        return super().open_to(who, table) and self.need == 1

    def decide(self, decision: DystopieDecision) -> None:
        calls.close(decision, self)
        check_range(DystopieNoun.NEED, self.need, *NEEDS, field="need")
        pool, dice = self.throw_pool(decision, self.need, self.power)
        successes = pool.successes(dice)
        decision.record(
            Tested(
                who=self.who,
                pool=pool,
                dice=dice,
                successes=successes,
                label=self.label,
                need=self.need,
                margin=_margin(decision.table, successes, self.need),
                outcome=Outcome.of(successes, self.need),
            )
        )
        if self.manoeuvre or self.power:
            take_action(decision, self.who, ActionKind.COMPLEX)
        elif decision.table.fight:
            warn_if_down(decision, self.who)


class Attack(PoolThrow, frozen=True, kw_only=True, tag="dystopie.attack"):
    target: CharacterId
    weapon: str = ""
    need: int = 1
    power: str = ""

    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        return super().open_to(who, table) and self.need == 1

    def decide(self, decision: DystopieDecision) -> None:
        check_range(DystopieNoun.NEED, self.need, *NEEDS, field="need")
        sealed_sheets.read_item(decision, self.who, self.weapon, "weapons")
        table = decision.table
        blow = self._blow(table)
        guard = table.guards.get(self.target, 0)
        need = self.need + guard
        pool, dice = self.throw_pool(decision, need, self.power)
        self._review_weapon(decision)
        successes = pool.successes(dice)
        outcome, margin = Outcome.of(successes, need), _margin(table, successes, need)
        damage = 0
        if outcome is Outcome.SUCCESS:
            sealed_sheets.read(decision, self.target, "armour")
            blow = self._blow(decision.table)
            damage = blow.damage(margin)
        decision.record(
            Attacked(
                who=self.who,
                pool=pool,
                dice=dice,
                successes=successes,
                label=self.label,
                need=need,
                margin=margin,
                outcome=outcome,
                target=self.target,
                guard=guard,
                blow=blow,
                damage=damage,
            )
        )
        take_action(decision, self.who, ActionKind.COMPLEX)
        if outcome is Outcome.SUCCESS:
            offer_defence(decision, self.target)
        if damage:
            inflict(decision, self.target, damage)

    def _blow(self, table: DystopieTable) -> Blow:
        attacker, target = table.character(self.who), table.character(self.target, "target")
        if attacker is target:
            raise Refusal(DystopieWhy.ATTACKS_ONESELF, name=attacker.name, field="target")
        return Blow(
            weapon=self.weapon,
            weapon_damage=listed(attacker, attacker.sheet.weapons, self.weapon, "weapon")
            if self.weapon
            else 0,
            manoeuvre_damage=defined(table.manoeuvres, self.manoeuvre, "manoeuvre").damage
            if self.manoeuvre
            else 0,
            armour=target.sheet.armour,
            power=self.power,
            power_damage=defined(table.powers, self.power, "power").damage if self.power else 0,
        )

    def _review_weapon(self, decision: DystopieDecision) -> None:
        sheet = decision.table.character(self.who).sheet
        if sheet.weapons and not self.weapon and not self.power:
            decision.warn(
                DystopieWhy.NO_WEAPON_NAMED, name=sheet.name, weapons=tuple(sheet.weapons)
            )
        if self.manoeuvre and (kind := sheet.weapon_kinds.get(self.weapon)):
            suited = (ManoeuvreKind(kind), ManoeuvreKind.MOVEMENT)
            if decision.table.manoeuvres[self.manoeuvre].kind not in suited:
                decision.warn(
                    DystopieWhy.OTHER_WEAPON_KIND, manoeuvre=self.manoeuvre, weapon=self.weapon
                )


class Defend(PoolThrow, frozen=True, kw_only=True, tag="dystopie.defend"):
    """One that is called late names the attack that it stands `against`, and comes before it."""

    against: int | None = None

    @property
    def precedes(self) -> int | None:
        return self.against

    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        if not super().open_to(who, table):
            return False
        return self.against is None or self.against in table.characters[who].open_attacks

    def decide(self, decision: DystopieDecision) -> None:
        if self.against is not None:
            attack = decision.earlier(self.against, "against").command
            if not isinstance(attack, Attack) or attack.target != self.who:
                name = decision.table.character(self.who).name
                raise Refusal(
                    DystopieWhy.NOT_ATTACKED, entry=self.against, name=name, field="against"
                )
        pool, dice = self.throw_pool(decision)
        decision.record(
            Defended(
                who=self.who, pool=pool, dice=dice, successes=pool.successes(dice), label=self.label
            )
        )
        take_action(decision, self.who, ActionKind.SIMPLE)


def _margin(table: DystopieTable, successes: int, need: int) -> int:
    return successes if MARGIN.on(table) == "all" else successes - need
