"""An entry on the pages: its card, what opening it offers, and how it is taken back."""

import asyncio
import json
from types import SimpleNamespace

import httpx
import pytest

from greffe.cli.web.routes.app import application
from support.screen import action_of, parsed, piece
from support.server import Server, refusal


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def rows(link, session=""):
    return [text_of(row) for row in piece(link, f"evening?session={session}").iter("li")]


def way(link, entry, label):
    """The form behind one of an opened entry's buttons, if it has that button."""
    folds = piece(link, f"entry?entry={entry}").iter("details")
    return next((one.find("form") for one in folds if one.find("summary").text == label), None)


def press(link, entry, label):
    form = way(link, entry, label)
    answer = link.act(action_of(form))
    assert answer.status_code == 200, answer.text
    return text_of(form)


def gauge(link):
    return link("sheet ada")["gauge"]


@pytest.fixture
def server(hyde):
    with Server(hyde.path) as served:
        yield served


def test_a_correction_shows_on_its_entry_and_has_no_row(server):
    gm = server.gm
    roll = gm("ada m 9 3,3 --for first")["entry"]
    gm("note Later")
    gm(f"dispute {roll} Unfair --by Lou")
    gm(f"amend {roll} roll ada m 11 3,3 --for second")
    later, corrected, *earlier = rows(gm)
    assert later == "Later"
    assert "second" in corrected
    assert corrected.endswith("Corrected Lou disputes it: Unfair")
    assert "first" not in str(earlier)

    press(gm, roll + 3, "Take it back")
    assert "Taken back" in rows(gm)[1]
    assert not [row for row in rows(gm) if "first" in row or "second" in row]


def test_a_roll_is_taken_back_and_brought_back(server):
    gm = server.gm
    roll = gm("ada m 12 1,2 --charged --for oops")["entry"]
    assert "Haine 3 → 2" in press(gm, roll, "Take it back")
    assert gauge(gm) == 2
    assert "Haine 2 → 3" in press(gm, roll, "Bring it back")
    assert "oops" in rows(gm)[0]


def test_a_roll_goes_with_its_joker(server):
    gm = server.gm
    roll = gm("ada m 12 3,4")["entry"]
    gm("joker ada 5")
    press(gm, roll, "Take it back")
    assert gauge(gm) == 2
    assert all("Taken back" in row for row in rows(gm)[:2])


@pytest.mark.parametrize("said", ["note OOPS", "scene OOPS", "ada m 12 1,2 --charged --for OOPS"])
def test_words_of_an_earlier_session_are_taken_back_and_brought_back(server, said):
    gm = server.gm
    entry = gm(said)["entry"]
    gm("session end")
    gm("session start")
    press(gm, entry, "Take it back")
    assert "OOPS" not in str(rows(gm, 1)) + server.table.get(f"audit?entry={entry}").text
    assert "OOPS" not in server.table.get("log").text
    press(gm, entry, "Bring it back")
    assert "OOPS" in str(rows(gm, 1))


def test_an_overturned_roll_that_is_out_of_reach_offers_its_difference(server):
    gm = server.gm
    roll = gm("ada m 12 3,4 --charged")["entry"]
    for command in ("session end", "session start --resume", f"dispute {roll} Hard"):
        gm(command)
    gm.act({"type": "verdict", "entry": roll, "upheld": False, "text": "It was 9"})
    assert way(gm, roll, "Amend") is None
    easier = action_of(way(gm, roll, "What if…"), {"dd": "9"})
    shown = parsed(gm.post("preview", json={"action": easier, "supposes": roll}).json()["html"])
    assert "Haine 3 → 2" in text_of(shown)
    gm.act(json.loads(shown.find(".//*[@data-remedy]").get("data-remedy")))
    assert gauge(gm) == 2


def test_the_entry_of_a_hidden_group_opens(server):
    gm = server.gm
    gm("add Valet --npc --secret --count 3 --rank guerrier")
    first = gm.state()["entries"] + 1
    gm("introduce valet")
    for entry in range(first, gm.state()["entries"] + 1):
        assert "Valet" in text_of(piece(gm, f"entry?entry={entry}"))


def test_a_remedy_names_what_it_acts_on(server):
    server.gm("note Rain")
    server.seat("ada")("ada m")
    error = server.gm.act({"type": "undo"}).json()["error"]
    labels = [remedy["label"] for remedy in error["remedies"]]
    assert labels == ["Take back Ada Quinn's roll", "Take back “Rain”"]
    assert not any(map(str.isdigit, error["message"]))
    assert "entry, " in server.gm.send("undo").json()["error"]["message"]


def test_a_fault_of_the_server_is_answered_as_one():
    site = SimpleNamespace(gm_key="key", room=None, reader=lambda key, port: 1 / 0)
    transport = httpx.ASGITransport(application(site, "en"), raise_app_exceptions=False)

    async def ask():
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            return await client.get("/key/screen/entry?entry=1")

    answer = asyncio.run(ask())
    assert refusal(answer) == (500, "fault")
    assert answer.headers["cache-control"] == "no-store"
