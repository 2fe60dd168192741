from itertools import product

import pytest

from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.campaign.scenes import Leave
from greffe.domain.campaign.sessions import EndSession
from greffe.domain.dystopie.catalogue import DefinePower
from greffe.domain.dystopie.points import PointsSpent, Rest, Restore
from greffe.domain.dystopie.powers import PowerUsed, UsePower
from greffe.domain.dystopie.rolls import Result
from greffe.domain.dystopie.sheet import Nature, Points, Reserve
from greffe.domain.dystopie.state import Power, PowerKind
from support.dystopie import KADE, NYX, roll


@pytest.fixture
def drained(table):
    for who in (KADE, NYX):
        left = table[who].points
        table.given(
            roll(who, points=Points(0, left.corpus, left.energie)),
            roll(who, "Volonté", points=Points(spiritus=left.spiritus)),
        )
    return table


@pytest.mark.parametrize(
    ("characteristic", "score", "barred"), [("Agilité", 2, "spiritus"), ("Volonté", 4, "corpus")]
)
def test_each_point_of_a_reserve_that_serves_adds_a_die(table, characteristic, score, barred):
    for amounts in product(range(4), repeat=3):
        command = roll(NYX, characteristic, points=Points(*amounts))
        if getattr(command.points, barred):
            assert table.refused(command) == "wrong_reserve"
            continue
        assert len(table.foreseen(command, Result).dice) == score + sum(amounts)
        left = table.suppose(command).table.characters[NYX].points
        assert left == Points(*(3 - amount for amount in amounts))


@pytest.mark.parametrize(("face", "outcome"), [(1, "success"), (9, "failure")])
def test_points_are_spent_before_the_roll_and_gone_whatever_its_result(table, face, outcome):
    spent, *_, result = table.when(roll(points=Points(corpus=1), dice=(face,) * 4)).events
    assert (type(spent), result.outcome, table[KADE].points) == (PointsSpent, outcome, Points(2, 3))


@pytest.mark.parametrize(("amount", "code"), [(5, "not_enough_points"), (-1, "out_of_range")])
def test_nobody_spends_more_than_they_have_or_less_than_nothing(table, amount, code):
    assert table.refused(roll(points=Points(corpus=amount))) == code


@pytest.mark.parametrize(
    "opening", [{"nature": Nature.EVEILLE}, {"nature": Nature.TRANSFIGURE}, {"implants": ("Bras",)}]
)
def test_energie_serves_only_an_eveille_a_transfigure_or_a_bearer_of_implants(table, opening):
    table.edit(KADE, maximum=Points(energie=2))
    assert table.warnings == ["energie_unusable"]
    assert table.refused(roll(points=Points(energie=1))) == "energie_closed"
    table.edit(KADE, **opening)
    table.when(roll(points=Points(energie=1)))
    assert table[KADE].points == Points(energie=1)


@pytest.mark.parametrize("reserve", Reserve)
@pytest.mark.parametrize(
    ("kind", "serving"),
    [
        (PowerKind.PSYCONSCIENCE, {"spiritus", "energie"}),
        (PowerKind.MUTATION, {"corpus", "energie"}),
        (PowerKind.CYBER, {"energie"}),
    ],
)
def test_which_points_pay_for_a_power(table, kind, serving, reserve):
    table.given(DefinePower("Don", Power(kind, 2)))
    use = UsePower(NYX, "Don", Points(**{reserve.value: 2}))
    if reserve in serving:
        table.when(use)
        table.then(PowerUsed, PointsSpent)
        assert (table[NYX].points.of(reserve), table[NYX].points.total) == (1, 7)
    else:
        assert table.refused(use) == "wrong_reserve"


@pytest.mark.parametrize("amount", [1, 3])
def test_a_power_takes_exactly_the_cost_that_the_gm_defined(table, amount):
    use = UsePower(NYX, "Don", Points(energie=amount))
    assert table.refused(use) == "not_defined"
    table.given(DefinePower("Don", Power(PowerKind.CYBER, 2)))
    assert table.refused(use) == "wrong_cost"


@pytest.mark.parametrize(
    ("steps", "points"), [(1, Points(1, 1)), (3, Points(2, 3)), (9, Points(2, 4))]
)
def test_each_step_of_rest_restores_one_to_each_pool_up_to_its_maximum(drained, steps, points):
    drained.when(Rest((KADE,), steps))
    assert (drained[KADE].points, drained[NYX].points) == (points, Points())


def test_a_step_of_rest_follows_the_house_rule(drained):
    drained.given(ChangeRule("rest-points", 2), Rest())
    assert drained[NYX].points == Points(2, 2, 2)


def test_with_nobody_named_those_in_the_scene_rest_and_between_sessions_everyone(drained):
    drained.given(Leave(NYX), Rest())
    assert (drained[KADE].points.corpus, drained[NYX].points.corpus) == (1, 0)
    drained.given(EndSession(), Rest())
    assert (drained[KADE].points.corpus, drained[NYX].points.corpus) == (2, 1)


def test_a_new_session_restores_nothing(drained):
    drained.next_session()
    assert drained[KADE].points == Points()


def test_the_gm_restores_points_up_to_the_maximum(drained):
    drained.when(Restore(KADE, Points(corpus=3), "un repas"))
    assert (drained[KADE].points, drained.warnings) == (Points(corpus=3), [])
    drained.when(Restore(KADE, Points(corpus=3), "un autre"))
    assert (drained[KADE].points, drained.warnings) == (Points(corpus=4), ["points_over_maximum"])
    assert drained.refused(Restore(KADE, Points(), "rien")) == "no_points_named"


def test_a_higher_maximum_brings_its_points_and_a_lower_one_caps_them(table):
    table.given(roll(points=Points(corpus=3)))
    table.edit(KADE, maximum=Points(spiritus=1, corpus=6))
    assert table[KADE].points == Points(spiritus=1, corpus=3)
