"""There are only 36 and 216 throws, so each one is tried against the rulebook's table."""

from itertools import product

import pytest

from greffe.domain.hyde import rolls
from greffe.domain.hyde.joker import JokerSpent, SpendJoker
from greffe.domain.hyde.sheet import Trait
from support.playtest import Playtest
from support.rulebook import rulebook

FACES = range(1, 7)


def result_of(decision):
    return next(event for event in decision.events if isinstance(event, rolls.Result))


@pytest.mark.parametrize("dd", [None, 4, 7, 9, 12, 16])
@pytest.mark.parametrize("bonus", [-3, 0, 2])
@pytest.mark.parametrize(
    ("count", "edge", "keep"),
    [
        (2, {}, slice(None)),
        (2, {"advantage": True, "disadvantage": True}, slice(None)),
        (3, {"advantage": True}, slice(1, None)),
        (3, {"disadvantage": True}, slice(None, 2)),
    ],
)
def test_every_throw_reads_as_in_the_rulebook(count, edge, keep, bonus, dd):
    table = Playtest("hyde")
    for dice in product(FACES, repeat=count):
        command = rolls.RollTest("ada", Trait.MENTAL, dd=dd, bonus=bonus, dice=dice, **edge)
        result = result_of(table.suppose(command))
        kept = sorted(dice)[keep]
        total = sum(kept) + 3 + bonus
        assert (result.dice, list(result.kept), result.total) == (dice, kept, total)
        assert result.outcome == rulebook(total, dd)


def test_every_throw_moves_the_gauge_by_one_on_a_charged_failure_and_no_more():
    table = Playtest("hyde")
    for dice in product(FACES, repeat=2):
        after = table.suppose(rolls.RollTest("ada", Trait.MENTAL, charged=True, dice=dice)).table
        assert after.characters["ada"].gauge == 2 + (sum(dice) + 3 <= 8)


@pytest.mark.parametrize("dice", [(1, 4, 2), (5, 5, 5), (6, 1, 1)])
def test_a_joker_replaces_any_of_three_dice_and_the_pair_is_chosen_again(dice):
    table = Playtest("hyde")
    table.given(rolls.RollTest("theo", Trait.SOCIAL, advantage=True, dice=dice))
    for position, face in product((1, 2, 3), FACES):
        result = result_of(table.suppose(SpendJoker("theo", position, dice=(face,))))
        expected = [face if place == position else old for place, old in enumerate(dice, 1)]
        assert isinstance(result, JokerSpent)
        assert (list(result.dice), list(result.kept)) == (expected, sorted(expected)[1:])
