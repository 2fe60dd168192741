"""Ending a link, and the `undo` that follows."""

import shutil
from pathlib import Path

import pytest

from greffe.replays.actions.links import HandOutKeys
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application


@pytest.mark.parametrize("unseating", ["unseat theo", "unseat --table"])
def test_undo_after_unseat_names_the_note_that_it_would_reach_and_no_secret(hyde, unseating):
    hyde.play(f"note ZEBRA --to ada\n amend note ZEBRA --to mei\n {unseating}")
    notes, error = hyde("notes --gm"), hyde.refused("undo")
    assert error.code == "link_stays_ended"
    assert all(part in error.message for part in ("brought back", "S1", "undo --earlier"))
    assert not any(part in error.message for part in ("ZEBRA", "Mei", "Ada"))
    assert hyde.play("undo --earlier")("notes --gm") != notes


def test_undo_after_unseat_names_the_entry_that_it_would_reach(hyde):
    hyde.play("up ada --why x\n unseat theo\n word fog")
    assert hyde.refused("undo").message.endswith("undo 3")
    assert hyde.play("undo 3")("audit 3")["voided"]


def test_undo_after_unseat_offers_nothing_where_nothing_can_be_undone(hyde):
    assert hyde.play("unseat theo").refused("undo").message.endswith("nothing else to undo.")


@pytest.mark.parametrize("later", ["note x", "note x --secret"])
def test_undo_takes_back_what_came_since_and_then_stops_at_unseat(hyde, later):
    hyde.play(f"note first --secret\n unseat theo\n {later}\n undo")
    assert hyde.refused("undo").code == "link_stays_ended"


def test_the_keys_that_a_server_hands_out_do_not_stop_undo(hyde):
    with Application(hyde.play("note x").path) as application:
        application.record(GM, HandOutKeys())
    assert hyde.play("undo")("audit 3")["voided"]


@pytest.mark.parametrize("command", ["unseat", "unseat ada --table"])
def test_unseat_takes_a_character_or_the_table(hyde, command):
    assert hyde.refused(command).code == "usage"


def test_a_link_from_before_seats_were_recorded_as_taken_may_be_in_use():
    old = shutil.copy(Path(__file__).parents[2] / "golden" / "2" / "hyde.greffe", ".")
    with Application(Path(old)) as application:
        keys = application.keys()
    assert keys.taken == set(keys.seats) != set()
