"""What the GM's board puts forward in Dystopie."""

import pytest

from support.gm import Gm
from support.server import Server

FIGHT = "fight kade milicien --dice 10,1"
HIT = "attack kade milicien Agilité Tir --dice 1,1,1"


def board(gm):
    with Server(gm.path) as server:
        return server.gm.get().text


@pytest.mark.parametrize(
    ("lines", "is_offered"),
    [
        ([FIGHT, HIT], True),
        ([FIGHT, HIT, "fight --end", FIGHT], False),
        ([HIT, "session end", "session start", FIGHT], False),
    ],
)
def test_a_late_defence_outlasts_neither_its_fight_nor_its_session(dystopie, lines, is_offered):
    assert ("Defend after all" in board(dystopie.play("\n".join(lines)))) == is_offered


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_demo_opens_with_adversaries_who_can_fight(tmp_path, language):
    Gm(tmp_path / "unused.greffe", language)(["demo", str(tmp_path / "demo")])
    gm = Gm(tmp_path / "demo/dystopie.greffe")
    page = board(gm.play("fight kade mili drone --dice 10,1,1"))
    assert page.count('name="aim"') == 2
    assert "fallen" not in page
    assert "Defend after all" not in page


def test_a_board_with_no_character_says_how_to_get_some(tmp_path):
    gm = Gm.new(tmp_path / "new.greffe", "dystopie")
    assert "Write the sheets" in board(gm)
    assert "Write the sheets" not in board(gm.play("add Kade"))
