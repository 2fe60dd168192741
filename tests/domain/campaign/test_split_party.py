import pytest

from greffe.domain.campaign.cuts import Cut, SceneCut
from greffe.domain.campaign.mending.rewording import rewording
from greffe.domain.campaign.scenes import EndChapter, Enter, Excuse, Leave, StartScene
from greffe.domain.campaign.sessions import EndSession, StartSession
from greffe.domain.hyde.emotions import Up
from greffe.domain.hyde.joker import SpendJoker
from greffe.domain.hyde.rolls import RollTest
from greffe.domain.hyde.sheet import Trait
from support.playtest import Playtest

ADA, THEO, MEI, CRISPIN = EVERYONE = "ada", "theo", "mei", "crispin"


@pytest.fixture
def table():
    """Entry 3 opens the parlour, and entry 4 cuts to the cellar."""
    table = Playtest("hyde")
    table.given(StartScene("Parloir"), Cut("Cave", (MEI, CRISPIN)))
    return table


def casts(table):
    return {scene.title: scene.cast for scene in table.now.scenes}


def gauges(table):
    return [table[who].gauge for who in EVERYONE]


def test_a_character_is_in_one_scene_at_a_time(table):
    assert casts(table) == {"Parloir": (ADA, THEO), "Cave": (MEI, CRISPIN)}
    table.given(Enter(ADA), Cut("PARLOIR", (MEI,)), Leave(CRISPIN))
    assert casts(table) == {"Parloir": (THEO, MEI), "Cave": (ADA,)}
    assert table.now.scene.title == "Parloir"
    assert table.refused(Cut("parloir")) == "scene_is_on"


def test_cutting_ends_nothing_and_a_scene_ends_them_all(table):
    table.given(RollTest(CRISPIN, Trait.SOCIAL, dice=(1, 4)), Up(MEI, 6, "peur"), Cut("Parloir"))
    table.then(SceneCut)
    table.given(SpendJoker(CRISPIN, dice=(6,)))
    assert table.now.scene_of(CRISPIN).title == "Cave"
    table.given(Cut("Cave"))
    assert table[MEI].is_hyde
    assert table.refused(SpendJoker(CRISPIN)) == "joker_spent"
    table.given(StartScene("Quai"))
    assert casts(table) == {"Quai": EVERYONE}
    assert not table[MEI].is_hyde


def test_contagion_stays_in_the_scene_of_whoever_transforms(table):
    table.given(Up(ADA, 6, "haine"))
    assert gauges(table) == [8, 3, 2, 2]


def test_the_absent_take_no_contagion_or_relief_until_they_are_back(table):
    table.given(Excuse(THEO), StartScene("Quai"), Up(ADA, 6, "haine"), EndChapter())
    assert gauges(table) == [8, 2, 1, 1]
    assert table.refused(Excuse(THEO)) == "already_absent"
    table.given(Enter(THEO), EndChapter())
    assert table[THEO].gauge == 0


def test_a_resumed_session_keeps_the_open_scenes(table):
    table.given(EndSession(), StartSession("2026-02-07", table.link(1, 0), resume=True))
    assert casts(table) == {"Parloir": (ADA, THEO), "Cave": (MEI, CRISPIN)}


@pytest.mark.parametrize(("entry", "titles"), [(4, ["Parloir", "Toit"]), (5, ["Toit", "Cave"])])
def test_rewording_a_cut_retitles_its_scene(table, entry, titles):
    table.given(Cut("Parloir"))
    table.given(rewording(table, entry, "Toit"))
    assert list(casts(table)) == titles


def test_of_several_those_already_there_are_passed_over(table):
    table.given(Enter(MEI, (ADA,)))
    assert table.now.scene.cast == (MEI, CRISPIN, ADA)
    assert table.refused(Enter(MEI, (ADA,))) == "already_in_scene"


def test_no_correction_leaves_two_open_scenes_with_one_title(hyde):
    hyde.play("scene Cave\n scene Quai\n cut Cave --with mei")
    refusal = hyde.refused("undo 4")
    assert (refusal.code, "entry 5" in refusal.message.lower()) == ("in_the_way", True)
    hyde.play("undo 5\n undo 4")
    assert [scene["title"] for scene in hyde("status")["scenes"]] == ["Cave"]
