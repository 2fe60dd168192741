import pytest

from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.campaign.scenes import EndChapter, SceneStarted, StartScenario, StartScene
from greffe.domain.hyde.emotions import Down, Resist, ShareHumanity, Up
from greffe.domain.hyde.form import Prolong, Revert, Reverted
from greffe.domain.hyde.gauge import Cause, GaugeMoved, Transformed
from greffe.domain.hyde.joker import JokerSpent, SpendJoker
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.rolls import RollTest
from greffe.domain.hyde.sheet import Trait
from support.playtest import Playtest

ADA, THEO, MEI, CRISPIN = "ada", "theo", "mei", "crispin"
MENTAL, PHYSIQUE, SOCIAL = Trait


@pytest.fixture
def table():
    return Playtest("hyde")


def gauge(who, level):
    return Up(who, level - 2, "tension")


def gauges(table):
    return [table[who].gauge for who in (ADA, THEO, MEI, CRISPIN)]


def refusal(table, command):
    with pytest.raises(Refusal) as caught:
        table.when(command)
    return caught.value.reason


def test_a_joker_at_six_turns_ada_into_hyde(table):
    table.given(StartScene("seule", (ADA,)), gauge(ADA, 6), RollTest(ADA, PHYSIQUE, dice=(1, 4)))
    table.when(SpendJoker(ADA, dice=(6,)))
    table.then(JokerSpent, GaugeMoved, Transformed)


def test_a_joker_takes_back_the_first_rise_then_costs_two_then_has_its_effect(table):
    table.given(
        RollTest(ADA, MENTAL, charged=True, dice=(1, 3)), RollTest(MEI, SOCIAL, dice=(5, 5))
    )
    moves = table.when(SpendJoker(ADA, dice=(2,))).all(GaugeMoved)
    assert [(move.cause, move.after) for move in moves] == [
        (Cause.TAKEN_BACK, 2),
        (Cause.JOKER, 4),
        (Cause.CHARGED_FAILURE, 5),
    ]


def test_a_transformation_that_has_happened_stands_after_a_joker(table):
    table.given(gauge(ADA, 7), RollTest(ADA, MENTAL, charged=True, dice=(1, 4)))
    table.when(SpendJoker(ADA, dice=(6,)))
    table.then(JokerSpent)
    assert table[ADA].is_hyde


def test_a_joker_comes_once_a_scene_on_a_test_of_that_scene(table):
    assert refusal(table, SpendJoker(ADA)) is HydeWhy.NO_TEST_YET
    table.given(RollTest(ADA, SOCIAL, dice=(3, 3)), SpendJoker(ADA))
    assert refusal(table, SpendJoker(ADA)) is HydeWhy.JOKER_SPENT
    table.given(StartScene("ailleurs"))
    assert refusal(table, SpendJoker(ADA)) is HydeWhy.NO_TEST_YET
    table.given(RollTest(ADA, MENTAL, dice=(6, 6)))
    assert refusal(table, SpendJoker(ADA)) is HydeWhy.JOKER_ON_CRITICAL


@pytest.mark.parametrize(
    ("rules", "trait", "dice", "level"),
    [
        ({}, MENTAL, (1, 1), 3),
        ({"rises-stack": True}, MENTAL, (1, 1), 4),
        ({}, SOCIAL, (1, 1), 3),
        ({"critical-failure-raises": False}, SOCIAL, (1, 1), 2),
        ({}, SOCIAL, (2, 3), 2),
        ({}, MENTAL, (3, 3), 2),
        ({"partial-raises": True}, MENTAL, (3, 3), 3),
    ],
)
def test_what_a_charged_result_adds_under_each_house_rule(table, rules, trait, dice, level):
    table.given(*(ChangeRule(*rule) for rule in rules.items()))
    table.when(RollTest(ADA, trait, charged=True, dice=dice))
    assert table[ADA].gauge == level


@pytest.mark.parametrize(("chains", "after"), [(True, [8, 8, 8, 7]), (False, [8, 8, 7, 7])])
def test_contagion_runs_down_the_table_and_stops_at_the_door(table, chains, after):
    table.given(ChangeRule("contagion-chains", chains), StartScene("dock", (ADA, THEO, MEI)))
    table.given(gauge(THEO, 7), gauge(MEI, 6), gauge(CRISPIN, 7))
    table.when(gauge(ADA, 8))
    assert gauges(table) == after


def test_the_gauge_stops_at_either_end(table):
    table.given(Down(ADA, 9, "calme"), StartScene("seul", (THEO,)), Up(THEO, 20, "rage"))
    assert gauges(table) == [0, 8, 2, 2]


@pytest.mark.parametrize("command", [Up(ADA, 1, "x"), Down(ADA, 1, "x"), Resist(ADA, "x")])
def test_nothing_moves_the_gauge_of_a_hyde(table, command):
    table.given(gauge(ADA, 8), ShareHumanity(), EndChapter())
    assert table[ADA].gauge == 8
    assert refusal(table, command) is HydeWhy.IS_HYDE


def test_a_chapter_end_spares_those_who_shared_humanity_in_the_scene(table):
    table.given(gauge(ADA, 7), gauge(THEO, 7), gauge(MEI, 7), ShareHumanity((MEI,)))
    table.given(StartScene("cave"), ShareHumanity((ADA,)), EndChapter())
    assert gauges(table) == [5, 5, 3, 0]


def test_a_vision_calms_once_a_scenario_for_the_whole_table(table):
    table.given(*(RollTest(who, MENTAL, vision=True, dice=(6, 6)) for who in (ADA, CRISPIN)))
    assert gauges(table) == [0, 2, 2, 2]
    table.given(StartScenario("suite"), RollTest(CRISPIN, MENTAL, vision=True, dice=(6, 6)))
    assert gauges(table) == [0, 2, 2, 0]


def test_the_form_lasts_one_scene_or_two_if_prolonged_once(table):
    table.given(ChangeRule("gauge-after-hyde", 4), gauge(ADA, 8), Prolong(ADA), StartScene("deux"))
    assert refusal(table, Prolong(ADA)) is HydeWhy.ALREADY_PROLONGED
    table.when(StartScene("trois"))
    table.then(Reverted, GaugeMoved, SceneStarted)
    assert table[ADA].gauge == 4
    assert refusal(table, Revert(ADA)) is HydeWhy.NOT_HYDE


@pytest.mark.parametrize(
    ("trait", "flags", "edge"),
    [
        (SOCIAL, {}, -1),
        (PHYSIQUE, {}, 0),
        (PHYSIQUE, {"charged": True}, 1),
        (MENTAL, {"charged": True}, 0),
        (MENTAL, {"charged": True, "combat": True}, 1),
        (SOCIAL, {"charged": True, "combat": True}, 0),
        (PHYSIQUE, {"charged": True, "advantage": True, "disadvantage": True}, 0),
    ],
)
def test_what_hyde_does_to_a_test(table, trait, flags, edge):
    table.given(gauge(ADA, 8))
    assert table.when(RollTest(ADA, trait, **flags)).events[1].terms.edge == edge
