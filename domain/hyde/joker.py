"""The Joker: once a scene, one die of a character's latest test is thrown again."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from greffe.domain.basics.limits import check_range
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import scenes
from greffe.domain.hyde.gauge import Cause, move_gauge
from greffe.domain.hyde.notices import HydeNoun, HydeWhy
from greffe.domain.hyde.resolution import SIDES, Outcome
from greffe.domain.hyde.rolls import Result, take_effect
from greffe.domain.hyde.state import HydeDecision, HydeTable
from greffe.domain.log.entry import Throw
from greffe.domain.log.events import about
from greffe.domain.table import CharacterId

if TYPE_CHECKING:
    from fractions import Fraction

JOKER_COST = 2


class JokerSpent(Result, frozen=True, tag="hyde.joker_spent"):
    """The test of entry `test` as it now stands. Its `die`-th die used to show `was`."""

    test: int
    die: int
    was: int

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        return replace(table, jokers={**table.jokers, self.who: entry})

    def odds(self, known: int) -> "dict[str, Fraction]":
        return self.odds_with(
            self.dice if known else self.dice[: self.die - 1] + self.dice[self.die :]
        )

    @property
    def bookmark(self) -> str:
        return about(self.test)


class SpendJoker(Throw, frozen=True, tag="hyde.joker"):
    who: CharacterId
    die: int | None = None

    def open_to(self, who: CharacterId, table: HydeTable) -> bool:
        return self.who == who

    def decide(self, decision: HydeDecision) -> None:
        table = decision.table
        table.require_session()
        character = table.player(self.who)
        if self.who in table.jokers:
            raise Refusal(HydeWhy.JOKER_SPENT, name=character.name, entry=table.jokers[self.who])
        if self.who not in table.tests:
            raise Refusal(HydeWhy.NO_TEST_YET, name=character.name)
        test = table.tests[self.who]
        if test.terms.outcome(test.dice) is Outcome.CRITICAL_SUCCESS:
            raise Refusal(HydeWhy.JOKER_ON_CRITICAL, name=character.name, entry=test.entry)
        die = test.dice.index(min(test.dice)) + 1 if self.die is None else self.die
        check_range(HydeNoun.DIE, die, 1, len(test.dice))
        if self.dice is not None and len(self.dice) != 1:
            raise Refusal(HydeWhy.ONE_JOKER_DIE, given=len(self.dice))

        scenes.bring_in(decision, self.who)
        dice = test.dice[: die - 1] + decision.throw([SIDES], self.dice) + test.dice[die:]
        terms = test.terms
        result = JokerSpent(
            who=self.who,
            terms=terms,
            dice=dice,
            kept=terms.kept(dice),
            total=terms.total(dice),
            outcome=terms.outcome(dice),
            test=test.entry,
            die=die,
            was=test.dice[die - 1],
        )
        decision.record(result)
        if test.rise:
            move_gauge(decision, self.who, -test.rise, Cause.TAKEN_BACK)
        move_gauge(decision, self.who, JOKER_COST, Cause.JOKER)
        take_effect(decision, result)
