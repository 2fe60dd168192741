"""The Joker: once a scene, one die of a character's latest test is thrown again."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from greffe.domain.basics.limits import check_range
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import scenes
from greffe.domain.character import CharacterId
from greffe.domain.hyde.gauge import Cause, move_gauge
from greffe.domain.hyde.notices import HydeNoun, HydeWhy
from greffe.domain.hyde.resolution import SIDES, Outcome
from greffe.domain.hyde.rolls import Result, take_effect
from greffe.domain.hyde.state import GAUGE_TOP, HydeDecision, HydeTable, LatestTest
from greffe.domain.log.entry import Throw
from greffe.domain.log.events import about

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
        test = _open_test(decision.table, self.who)
        die = _lowest_die(test) if self.die is None else self.die
        check_range(HydeNoun.DIE, die, 1, len(test.dice), field="die")
        if self.dice is not None and len(self.dice) != 1:
            raise Refusal(HydeWhy.ONE_JOKER_DIE, given=len(self.dice), field="dice")

        if not _can_better(test, die):
            decision.warn(HydeWhy.JOKER_IN_VAIN)

        scenes.take_part(decision, self.who)
        dice = _with_face(test, die, *decision.throw([SIDES], self.dice))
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


def joker_is_open(table: HydeTable, who: CharacterId) -> bool:
    """Whether this character may spend a Joker now."""
    try:
        _open_test(table, who)
    except Refusal:
        return False
    return True


def joker_can_help(table: HydeTable, who: CharacterId) -> bool:
    """Whether a Joker may be spent now, and some face would better the outcome."""
    if not joker_is_open(table, who):
        return False
    test = table.tests[who]
    return _can_better(test, _lowest_die(test))


def gauge_after_joker(table: HydeTable, who: CharacterId) -> int:
    """Where its price leaves the gauge, once the rise of the latest test is taken back."""
    before_the_test = max(table.characters[who].gauge - table.tests[who].rise, 0)
    return min(before_the_test + JOKER_COST, GAUGE_TOP)


def _open_test(table: HydeTable, who: CharacterId) -> LatestTest:
    table.require_session()
    name = table.player(who).name
    if who in table.jokers:
        raise Refusal(HydeWhy.JOKER_SPENT, name=name, entry=table.jokers[who])
    if who not in table.tests:
        raise Refusal(HydeWhy.NO_TEST_YET, name=name)
    test = table.tests[who]
    if test.terms.outcome(test.dice) is Outcome.CRITICAL_SUCCESS:
        raise Refusal(HydeWhy.JOKER_ON_CRITICAL, name=name, entry=test.entry)
    return test


def _lowest_die(test: LatestTest) -> int:
    return test.dice.index(min(test.dice)) + 1


def _with_face(test: LatestTest, die: int, face: int) -> tuple[int, ...]:
    return (*test.dice[: die - 1], face, *test.dice[die:])


def _can_better(test: LatestTest, die: int) -> bool:
    """No face does better than the highest."""
    outcome = test.terms.outcome
    return outcome(_with_face(test, die, SIDES)).beats(outcome(test.dice))
