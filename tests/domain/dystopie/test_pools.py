from itertools import product

import pytest
from msgspec.structs import replace

from greffe.domain.campaign.characters import Add
from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.campaign.sessions import EndSession
from greffe.domain.dystopie.catalogue import DefineManoeuvre
from greffe.domain.dystopie.rolls import Result
from greffe.domain.dystopie.sheet import Points
from greffe.domain.dystopie.state import Manoeuvre, ManoeuvreKind
from support.dystopie import KADE, SHEETS, roll

FACES = range(1, 11)


@pytest.mark.parametrize("skill", range(2, 10))
def test_every_throw_counts_the_dice_at_or_under_the_skill_with_no_critical(table, skill):
    table.edit(KADE, skills={"Tir": skill})
    for dice, need in product(product(FACES, repeat=2), (1, 2, 3)):
        result = table.foreseen(roll(characteristic="Volonté", need=need, dice=dice), Result)
        successes = len([face for face in dice if face in range(1, skill + 1)])
        assert (result.successes, result.margin) == (successes, successes - need)
        assert result.outcome == ("failure" if successes < need else "success")


@pytest.mark.parametrize("score", range(1, 6))
def test_a_test_throws_a_d10_for_each_point_and_needs_one_success_if_unsaid(table, score):
    table.edit(KADE, physical={"Agilité": score})
    thrown, result = table.when(roll()).events
    assert (thrown.sides, result.dice, result.need) == ((10,) * score, thrown.faces, 1)


def test_a_physical_zero_is_a_ten(table):
    result = table.foreseen(roll(dice=(0, 6, 7)), Result)
    assert (result.dice, result.successes) == ((10, 6, 7), 1)


def test_a_test_with_no_skill_uses_one_or_the_house_rule(table):
    untrained = roll(skill="", dice=(1, 2, 4))
    assert table.foreseen(untrained, Result).successes == 1
    table.given(ChangeRule("untrained-skill", 3))
    assert table.foreseen(untrained, Result).successes == 2


def test_the_margin_may_count_every_success(table):
    table.given(ChangeRule("margin", "all"))
    assert table.foreseen(roll(need=2, dice=(1, 2, 3)), Result).margin == 3


def test_edge_points_manoeuvre_and_extra_add_up_and_never_to_under_one_die(table):
    table.given(DefineManoeuvre("Visé", Manoeuvre(ManoeuvreKind.SHOOTING, extra=-2)))
    for edge, spent, aimed, extra in product((False, True), (0, 2), (False, True), range(-5, 3)):
        command = roll(
            edge=edge, points=Points(corpus=spent), manoeuvre="Visé" * aimed, extra=extra
        )
        assert len(table.foreseen(command, Result).dice) == max(
            1, 3 + edge + spent - 2 * aimed + extra
        )


@pytest.mark.parametrize(("need", "warnings"), [(3, []), (4, ["pool_under_need"])])
def test_a_pool_smaller_than_the_need_is_thrown_with_a_warning(table, need, warnings):
    assert table.when(roll(need=need)).find(Result).need == need
    assert table.warnings == warnings


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (roll(need=0), "out_of_range"),
        (roll(need=6), "out_of_range"),
        (roll(skill="Piratage"), "not_on_sheet"),
        (roll(characteristic="Force"), "not_on_sheet"),
        (roll(manoeuvre="Visé"), "not_defined"),
        (roll(dice=(1, 2)), "pool_size"),
        (roll(dice=(1, 2, 11)), "wrong_face"),
    ],
)
def test_a_test_outside_the_rules_is_refused(table, command, code):
    assert table.refused(command) == code


def test_a_test_needs_an_open_session(table):
    table.given(EndSession())
    assert table.refused(roll()) == "no_session"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"physical": {"Force": 0}}, "out_of_range"),
        ({"mental": {"Ruse": 6}}, "out_of_range"),
        ({"skills": {"Tir": 1}}, "out_of_range"),
        ({"skills": {"Tir": 10}}, "out_of_range"),
        ({"physical": {"Force": 2}, "mental": {"force": 2}}, "named_twice"),
    ],
)
def test_a_sheet_outside_the_rules_is_refused(table, changes, code):
    assert table.refused(Add(replace(SHEETS[0], name="Iris", **changes))) == code
