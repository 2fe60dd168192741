"""Tests, and what their results do to the gauge."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.names import check_names
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import calls, scenes, sealed_sheets
from greffe.domain.character import CharacterId
from greffe.domain.dice.cup import Faces
from greffe.domain.hyde import state
from greffe.domain.hyde.gauge import Cause, move_gauge
from greffe.domain.hyde.notices import HydeNoun, HydeWhy
from greffe.domain.hyde.resolution import FAILURES, KEPT, SIDES, Modifier, Origin, Outcome, Terms
from greffe.domain.hyde.sheet import Trait
from greffe.domain.hyde.state import HydeCharacter, HydeDecision, HydeTable
from greffe.domain.log.entry import Past, Throw
from greffe.domain.log.events import Roll

if TYPE_CHECKING:
    from fractions import Fraction

RESULT_RISE = 1
VISION_RELIEF = 2
HIGHEST_DIFFICULTY = 999


class Result(Roll, frozen=True):
    who: CharacterId
    terms: Terms
    dice: Faces
    kept: Faces
    total: int
    outcome: Outcome

    @property
    def milestone(self) -> object:
        return self.outcome

    def odds_with(self, fixed: Faces) -> "dict[str, Fraction]":
        from greffe.domain.dice import chances

        missing = len(self.dice) - len(fixed)
        ways = chances.ways_to(lambda rest: self.terms.outcome((*fixed, *rest)), missing, SIDES)
        return chances.shares(ways, Outcome)


class Tested(Result, frozen=True, tag="hyde.tested"):
    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        return table.with_test(self.who, state.LatestTest(entry, self.terms, self.dice))

    def odds(self, known: int) -> "dict[str, Fraction]":
        return self.odds_with(self.dice[:known])


class RollTest(Throw, frozen=True, tag="hyde.roll"):
    who: CharacterId
    trait: Trait
    dd: int | None = None
    versus: CharacterId | None = None
    bonus: int = 0
    using: tuple[str, ...] = ()
    advantage: bool = False
    disadvantage: bool = False
    charged: bool = False
    combat: bool = False
    vision: bool = False
    label: str = ""
    call: int | None = None

    def as_called(self) -> Self:
        return replace(self, call=None, dice=None)

    def repeats(self, past: Past, table: HydeTable, read: Callable[[str], str]) -> dict[str, str]:
        return calls.label_of_call(self, past, read)

    def open_to(self, who: CharacterId, table: HydeTable) -> bool:
        if self.who == who and calls.answers(self, table):
            return True
        terms = (self.bonus, self.advantage, self.disadvantage, self.charged, self.vision)
        return self.who == who and self.dd is None and not any(terms)

    def decide(self, decision: HydeDecision) -> None:
        decision.table.require_session()
        self._read_the_sheets(decision)
        character = decision.table.contender(self.who)
        calls.close(decision, self)
        self._check(character)
        target = self._target(decision.table)
        terms = Terms(
            trait=self.trait,
            score=character.sheet.score(self.trait),
            bonuses=self._bonuses(character),
            edges=self._edges(character),
            target=target,
            versus=self.versus,
            charged=self.charged,
            vision=self.vision,
            label=self.label,
            criticals_stand=target is not None and state.CRITICALS_STAND.on(decision.table),
        )
        if self.dice is not None and len(self.dice) != terms.dice_due:
            if terms.edge:
                raise Refusal(
                    HydeWhy.THREE_DICE_DUE, given=len(self.dice), edges=terms.edges, field="dice"
                )
            raise Refusal(HydeWhy.TWO_DICE_DUE, given=len(self.dice), field="dice")
        highest = [SIDES] * KEPT
        if target is not None and terms.outcome(highest) in FAILURES:
            decision.warn(HydeWhy.OUT_OF_REACH, target=target, best=terms.total(highest))
        if self.charged and character.is_player and character.sheet.trigger is None:
            decision.warn(HydeWhy.NO_TRIGGER, name=character.name)

        scenes.take_part(decision, self.who)
        dice = decision.throw([SIDES] * terms.dice_due, self.dice)
        result = Tested(
            self.who, terms, dice, terms.kept(dice), terms.total(dice), terms.outcome(dice)
        )
        decision.record(result)
        if character.is_player:
            take_effect(decision, result)

    def _read_the_sheets(self, decision: HydeDecision) -> None:
        for field, who in ("who", self.who), ("versus", self.versus):
            if who:
                decision.table.character(who, field)
                sealed_sheets.read_if(decision, who, "walk_on", bool)
        sealed_sheets.read(decision, self.who, self.trait.value)
        for name in self.using:
            sealed_sheets.read_item(decision, self.who, name, "talents", "hobbies")
        if self.using:
            sealed_sheets.read_if(decision, self.who, "trade", self.using.__contains__)
        if self.versus is not None and self.dd is None:
            sealed_sheets.read(decision, self.versus, "defence")

    def _check(self, character: HydeCharacter) -> None:
        limits.check_range(HydeNoun.BONUS, self.bonus, -limits.SCORE, field="bonus")
        limits.check_text(self.label, optional=True, field="label")
        if self.dd is not None:
            limits.check_range(HydeNoun.DIFFICULTY, self.dd, 1, HIGHEST_DIFFICULTY, field="dd")
        if self.vision and self.trait is not Trait.MENTAL:
            raise Refusal(HydeWhy.VISION_IS_MENTAL, field="trait")
        if self.versus == self.who:
            raise Refusal(HydeWhy.AGAINST_ONESELF, name=character.name, field="versus")
        check_names(self.using, field="using")
        for asset in self.using:
            if asset not in character.sheet.assets:
                raise Refusal(HydeWhy.NOT_ON_SHEET, name=character.name, item=asset, field="using")

    def _target(self, table: HydeTable) -> int | None:
        opponent = None if self.versus is None else table.contender(self.versus, "versus")
        defence: int | None = opponent.known("defence") if opponent else None
        return defence if self.dd is None else self.dd

    def _bonuses(self, character: HydeCharacter) -> tuple[Modifier, ...]:
        sheet = character.sheet
        bonuses = [
            *(Modifier(Origin.TALENT, sheet.talents.get(name, 0), name) for name in self.using),
            *(Modifier(Origin.HOBBY, sheet.hobbies.get(name, 0), name) for name in self.using),
            *(
                Modifier(Origin.GEAR, sheet.gear[name].while_visible.get(self.trait, 0), name)
                for name in character.visible_gear
            ),
            Modifier(Origin.GM, self.bonus),
        ]
        return tuple(bonus for bonus in bonuses if bonus.value)

    def _edges(self, character: HydeCharacter) -> tuple[Modifier, ...]:
        sheet = character.sheet
        edges = [Modifier(Origin.HOBBY, +1, name) for name in self.using if name in sheet.hobbies]
        if sheet.trade in self.using:
            edges.append(Modifier(Origin.TRADE, +1, sheet.trade))
        if self.advantage:
            edges.append(Modifier(Origin.GM, +1))
        if self.disadvantage:
            edges.append(Modifier(Origin.GM, -1))
        if character.is_hyde and self.charged and (self.combat or self.trait is Trait.PHYSIQUE):
            edges.append(Modifier(Origin.HYDE, +1))
        if character.is_hyde and self.trait is Trait.SOCIAL:
            edges.append(Modifier(Origin.HYDE, -1))
        return tuple(edges)


def take_effect(decision: HydeDecision, result: Result) -> None:
    """What a player character's result does to their gauge."""
    table = decision.table
    causes = rises(table, result)
    for cause in causes:
        move_gauge(decision, result.who, RESULT_RISE, cause)
    if (
        result.outcome is Outcome.PARTIAL
        and not causes
        and not table.characters[result.who].is_hyde
    ):
        decision.warn(HydeWhy.PARTIAL_COST)
    if result.outcome is Outcome.CRITICAL_SUCCESS and result.terms.vision:
        if table.vision_spent:
            decision.warn(HydeWhy.VISION_SPENT)
        else:
            move_gauge(decision, result.who, -VISION_RELIEF, Cause.VISION)
        decision.warn(HydeWhy.MEMORY_EARNED, name=table.characters[result.who].name)


def rises(table: HydeTable, result: Result) -> list[Cause]:
    """Why a result raises the gauge: once for each cause."""
    causes = []
    if result.outcome in FAILURES and result.terms.charged and result.terms.trait is Trait.MENTAL:
        causes.append(Cause.CHARGED_FAILURE)
    if result.outcome is Outcome.CRITICAL_FAILURE and state.CRITICAL_FAILURE_RAISES.on(table):
        causes.append(Cause.CRITICAL_FAILURE)
    if result.outcome is Outcome.PARTIAL and state.PARTIAL_RAISES.on(table):
        causes.append(Cause.PARTIAL_SUCCESS)
    return causes if state.RISES_STACK.on(table) else causes[:1]
