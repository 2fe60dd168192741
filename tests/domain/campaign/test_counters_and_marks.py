import pytest

from greffe.domain.campaign.characters import Add
from greffe.domain.campaign.counters import MoveCounter
from greffe.domain.campaign.cuts import Cut
from greffe.domain.campaign.marks import Mark, MarkLapsed, Unmark
from greffe.domain.campaign.scenes import SceneStarted, StartScene
from greffe.domain.campaign.sessions import EndSession, StartSession
from greffe.domain.character import Duration, Unit
from greffe.domain.dystopie.fights import EndFight, NextTurn, RollInitiative
from greffe.domain.dystopie.sheet import DystopieSheet
from support.playtest import Playtest

KADE, NYX = "c3", "c4"
FIGHT = RollInitiative((KADE, NYX), dice=(9, 1))


@pytest.fixture
def table():
    table = Playtest("dystopie")
    table.given(Add(DystopieSheet("Kade")), Add(DystopieSheet("Nyx")))
    return table


def stunned(count, unit):
    return Mark(KADE, "sonné", Duration(count, unit))


def test_a_counter_keeps_its_first_spelling_and_never_goes_below_zero(table):
    table.given(MoveCounter(KADE, "Crédits", 5), MoveCounter(KADE, "credits", -2))
    assert table[KADE].counters == {"Crédits": 3}
    assert table.refused(MoveCounter(KADE, "credits", -4)) == "below_zero"
    table.given(MoveCounter(KADE, "CREDITS", 0, sets=True))
    assert table[KADE].counters == {"Crédits": 0}


def test_a_mark_counts_the_current_scene_and_no_cut(table):
    table.given(stunned(2, Unit.SCENES), Cut("Toit"), StartScene("Sas"))
    assert table[KADE].marks == ("sonné",)
    table.given(StartScene("Quai"))
    table.then(MarkLapsed, SceneStarted)
    assert table[KADE].marks == ()


def test_a_mark_put_on_between_sessions_counts_from_the_next_scene(table):
    table.given(EndSession(), stunned(1, Unit.SCENES), StartSession("2026-02-07", table.link(1, 0)))
    assert table[KADE].marks == ("sonné",)
    table.given(StartScene("Sas"))
    assert table[KADE].marks == ()


def test_a_mark_counts_its_bearers_turns_and_a_cut_ends_no_fight(table):
    table.given(stunned(2, Unit.ROUNDS), FIGHT, Cut("Toit", (NYX,)), *[NextTurn()] * 2)
    assert table[KADE].marks == ("sonné",)
    table.given(NextTurn())
    assert table[KADE].marks == ()


@pytest.mark.parametrize("ending", [EndFight(), StartScene("Sas")])
def test_rounds_outlast_neither_the_fight_nor_the_scene(table, ending):
    table.given(FIGHT, stunned(5, Unit.ROUNDS), ending)
    assert table[KADE].marks == ()


def test_a_mark_put_on_again_forgets_its_old_duration(table):
    table.given(stunned(1, Unit.SCENES), Unmark(KADE, "sonné"), Mark(KADE, "sonné"))
    table.given(StartScene("Sas"))
    assert table[KADE].marks == ("sonné",)


def test_a_game_without_rounds_counts_none():
    assert Playtest("hyde").refused(Mark("ada", "sonné", Duration(1, Unit.ROUNDS))) == "no_rounds"
