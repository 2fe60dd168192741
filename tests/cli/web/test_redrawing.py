"""What is left out, or kept from before, to spare a screen or the server work."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

from greffe.cli.web.live.abridging import abridged
from greffe.cli.web.pages.feed import FEED_LENGTH
from greffe.replays.application.roles import EVERYONE
from greffe.replays.application.service import Application
from support.server import Events, Server, new_evening

NESTED = '<li id="card-a" class="card"><ul><li>1</li><li>2</li></ul><link></li>'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(new_evening(tmp_path_factory.mktemp("sparing")).path, throttled=False) as server:
        yield server


def test_only_a_card_that_is_wholly_the_same_is_left_out():
    former = f'<ol>{NESTED}<li id="card-b"><ul><li>1</li></ul>old</li></ol>'
    changed = '<li id="card-b"><ul><li>1</li></ul>new</li>'
    same = '<li id="card-a" data-same></li>'
    assert abridged(f"<ol>{changed}{NESTED}</ol>", former) == f"<ol>{changed}{same}</ol>"


def test_the_gm_is_sent_the_one_card_that_changed(server):
    with server.gm.events() as events:
        entry = server.gm("counter ada Tally +1")["entry"]
        board = events.until(id=entry)[-1]["data"]["parts"]["board"]
    assert "Tally" in board
    assert '<article id="card-theo" data-same></article>' in board
    assert '<form id="test-ada" data-same></form>' in board
    assert '<div id="more-ada" data-same>' not in board


def test_a_page_is_not_sent_what_it_has_just_loaded_unless_that_has_changed(server):
    ada = server.seats["ada"]
    ((head, drawn),) = re.findall(r'data-head="(\d+)" data-drawn="(\w+)"', ada.get("").text)

    def first_parts():
        with ada.stream("GET", f"events?after={head}&drawn={drawn}") as response:
            return Events(response).welcome[-1]["data"]["parts"]

    assert set(first_parts().values()) == {None}
    server.gm('note "Behind you" --to ada')
    assert "Behind you" in first_parts()["whispers"]


def test_a_reader_that_stays_open_reads_what_a_new_one_does(tmp_path):
    gm = new_evening(tmp_path)
    count, note = gm("counter ada Tally +1")["entry"], gm("note Marigold")["entry"]
    scene = gm("scene Docks")["entry"]
    lines = [
        "roll ada mental --for Lockpick",
        f"amend {count} counter ada Tally +2",
        f"reword {note} Tansy",
        "undo",
        f"reword {scene} Quay",
        "roll theo mental --for Climb",
        "undo",
        f"retract {note}",
        "session end",
        "session start",
    ]

    def read(application):
        view = application.view(EVERYONE)
        return view.feed(None, FEED_LENGTH), view.latest_entries(50), view.table

    with Application(gm.path) as kept:
        read(kept)
        for line in lines:
            gm(line)
            with Application(gm.path) as new:
                assert read(kept) == read(new), line


def test_no_style_makes_a_browser_restyle_the_whole_feed_for_a_new_row():
    """As one does for any sibling of what has no class, id or attribute, such as `* + *`."""
    sheets = Path(str(files("greffe.cli.web"))).rglob("*.css")
    selectors = (line for sheet in sheets for line in sheet.read_text("utf-8").splitlines())
    assert [one for one in selectors if re.search(r"(^| )[a-z*:()-]+ [+~] \*", one)] == []
