"""What must not be guessed is drawn afresh each time, from the system's generator."""

import pytest

from greffe.replays.recording.world import World
from support.forgery import entries_of, event
from support.gm import Gm

EVENING = "session start\n dice d6 --secret\n dice d6 --secret\n session end\n"


@pytest.fixture
def entries(tmp_path):
    """Those of two campaigns that were played alike, with every seal opened."""
    found = []
    for name in ("one", "other"):
        gm = Gm(tmp_path / f"{name}.greffe")
        gm.world = World()
        gm.play(f"new essai --game hyde\n {EVENING * 2} reveal 3\n reveal 4\n reveal 7\n reveal 8")
        found += entries_of(gm.players_log(f"{name}.jsonl").path)
    return found


def of_kind(entries, kind):
    return [entry for entry in entries if entry["command"]["type"] == kind]


def test_each_session_has_dice_of_its_own(entries):
    anchors = {event(e, "dice.anchored")["anchor"] for e in of_kind(entries, "session.start")}
    assert len(anchors) == 4


def test_each_seal_has_a_salt_of_its_own(entries):
    assert len({entry["command"]["salt"] for entry in of_kind(entries, "reveal")}) == 8


def test_each_line_has_a_salt_of_its_own(entries):
    assert len({entry["salt"] for entry in entries}) == len(entries) == 26


def test_each_text_and_each_sealed_value_has_a_salt_of_its_own(hyde):
    hyde.world = World()
    hyde.play("note same\n note same\n add Rat --npc --rank sbire --count 2")
    hyde.play("edit rat1 --open\n edit rat2 --open")
    entries = entries_of(hyde.players_log().path)
    salts = [text["salt"] for entry in entries for text in entry.get("prose", ())]
    salts += [event["salt"] for entry in entries for event in entry["events"] if "salt" in event]
    assert len(set(salts)) == len(salts) == 18
