import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6, d10
from scipy import stats

from greffe.projections.reports.fairness import tally_of
from support.processes import greffe
from support.rulebook import rulebook


def chances(die):
    return pytest.approx(
        {str(outcome): float(die.probability(outcome)) for outcome in die.outcomes()}
    )


def odds(gm, command):
    return {outcome: p for outcome, p in gm(f"odds {command}")["outcomes"].items() if p}


@pytest.mark.parametrize("target", [None, 7, 12])
@pytest.mark.parametrize(
    ("options", "die"),
    [("", 2 @ d6), ("--adv", d6.highest(3, 2)), ("--dis -b 2", d6.lowest(3, 2) + 2)],
)
def test_hyde_odds_match_icepool_with_the_sheets_modifiers(hyde, options, die, target):
    hyde.play("wear crispin pel --visible\n session end")
    expected = (die + 2).map(lambda total: rulebook(total, target))
    assert odds(hyde, f"roll crispin m {target or ''} {options}") == chances(expected)


def test_a_jokers_odds_are_over_its_one_die(hyde):
    hyde("ada m 9 1,4")
    assert odds(hyde, "joker ada") == chances((d6 + 7).map(lambda total: rulebook(total, 9)))


@pytest.mark.parametrize("need", [1, 3, 5])
def test_dystopie_odds_match_icepool_with_points_drugs_and_defence(dystopie, need):
    dystopie.play("define drug Flash --extra 1\n dose kade flash\n defend mil force 1,9")
    successes = 6 @ (d10 <= 6)
    for command, needed in (("roll kade", need), ("attack kade mil", need + 1)):
        expected = (successes >= needed).if_else("success", "failure")
        assert odds(dystopie, f"{command} agi tir {need} -C 2") == chances(expected)
    assert odds(dystopie, "defend kade agi esq") == chances(4 @ (d10 <= 5))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d6kh3+1", d6.highest(4, 3) + 1),
        ("2d10kl-d6", d10.lowest(2) - d6),
        ("5d10>=8", 5 @ (d10 >= 8)),
        ("d%", icepool.d(100)),
    ],
)
def test_free_odds_match_icepool(hyde, text, die):
    assert odds(hyde, f"dice {text}") == chances(die)


def test_odds_too_long_to_count_are_refused(hyde):
    assert hyde.refused("odds dice 1000d1000000").code == "too_many_outcomes"


@given(st.lists(st.integers(0, 400), min_size=2, max_size=100).filter(any))
def test_the_chi_square_test_matches_scipy(counts):
    tally, expected = tally_of(counts), stats.chisquare(counts)
    assert tally.chi_square == pytest.approx(expected.statistic)
    assert tally.p_value == pytest.approx(expected.pvalue, rel=1e-8, abs=1e-300)


def test_a_tally_needs_no_campaign():
    done = greffe("fairness --counts 100,100,100,100,100,200")
    assert "less than once in 1,000" in done.stdout
    assert "Too few throws" in greffe("fairness --counts 1,0,0,0,0,9").stdout


def test_each_die_counts_once_with_drawn_and_declared_apart_and_voided_ones_in(hyde):
    hyde.play(
        "ada m 1,1\n amend ada m 6,5\n amend ada m --adv\n theo p 6,6\n undo\n mei s\n joker mei"
    )
    declared, drawn = hyde("fairness")["dice"]
    assert (declared["counts"], declared["voided"]) == ({"5": 1, "6": 3}, 2)
    assert (drawn["source"], drawn["throws"], drawn["enough"]) == ("drawn", 4, False)
    assert [die["throws"] for die in hyde("fairness mei")["dice"]] == [3]


def test_each_fighter_owns_their_die_of_an_initiative(dystopie):
    dystopie("fight kade nyx 3,8")
    assert dystopie("fairness nyx")["dice"][0]["counts"] == {"8": 1}
