import pytest

from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.hyde.joker import SpendJoker, joker_can_help, joker_is_open
from greffe.domain.hyde.rolls import RollTest
from greffe.domain.hyde.rolls import Tested as Rolled
from greffe.domain.hyde.sheet import RANKS, Rank, Trait, traits_for
from support.playtest import Playtest


@pytest.mark.parametrize("given", [{}, {Trait.SOCIAL: 5}, {Trait.MENTAL: 0, Trait.SOCIAL: 7}])
@pytest.mark.parametrize("rank", Rank)
def test_a_rank_fills_in_the_traits_that_are_not_given(rank, given):
    traits = traits_for(rank, given)
    assert traits.keys() == set(Trait) and given.items() <= traits.items()
    assert sum(traits.values()) in RANKS[rank]


def test_traits_that_cannot_make_the_rank_are_refused():
    with pytest.raises(Refusal):
        traits_for(Rank.SBIRE, {Trait.MENTAL: 9})


@pytest.mark.parametrize(
    ("dd", "dice", "usual", "standing"),
    [(20, (6, 6), "failure", "critical_success"), (4, (1, 1), "partial", "critical_failure")],
)
def test_criticals_stand_whatever_the_target_only_by_house_rule(dd, dice, usual, standing):
    table, roll = Playtest("hyde"), RollTest("ada", Trait.MENTAL, dd, dice=dice)
    assert table.foreseen(roll, Rolled).outcome == usual
    table.given(ChangeRule("criticals-stand", True), roll)
    assert table.last.find(Rolled).outcome == standing
    assert "out_of_reach" not in table.warnings


@pytest.mark.parametrize(("dice", "helps"), [((2, 5), True), ((2, 4), False)])
def test_a_joker_that_no_face_could_help_is_warned_of(dice, helps):
    table = Playtest("hyde")
    assert not joker_is_open(table.now, "ada")
    table.given(RollTest("ada", Trait.MENTAL, 14, dice=dice))
    assert joker_is_open(table.now, "ada")
    assert joker_can_help(table.now, "ada") is helps
    table.given(SpendJoker("ada", dice=(1,)))
    assert ("joker_in_vain" not in table.warnings) is helps
