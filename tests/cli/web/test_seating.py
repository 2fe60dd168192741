"""Who has a seat: the lobby, unseating, and characters who come and go."""

import re

import pytest

from greffe.cli.web import limits, lobby
from greffe.replays.errors import GreffeError
from support.server import Server, new_evening, refusal

NELL = "--mental 2 --physique 2 --social 3 --trigger Peur"


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    return new_evening(tmp_path_factory.mktemp("seating"))


@pytest.fixture(scope="module")
def server(gm):
    with Server(gm.path) as server:
        yield server
        assert server.complaints == ""


def ask(server, who):
    return server.table.post("requests", json={"who": who})


def answer(server, request):
    return server.table.get("requests", params={"ticket": request["ticket"]})


def rule(server, request, who, admit=True, **choice):
    ruling = {"code": request["code"], "who": who, "admit": admit, **choice}
    return server.gm.post("admissions", json=ruling)


def test_only_the_phone_that_the_gm_admits_gets_the_seats_key(server):
    welcome, unwelcome = ask(server, "ada").json(), ask(server, "ada").json()
    assert answer(server, welcome).json() == {"state": "waiting", "key": None}
    assert [r["code"] for r in server.gm.state()["requests"]] == [
        welcome["code"],
        unwelcome["code"],
    ]
    assert rule(server, welcome, "theo").status_code == 404
    rule(server, welcome, "ada")
    rule(server, unwelcome, "ada", admit=False)
    assert server.link(answer(server, welcome).json()["key"]).state()["who"] == "ada"
    assert answer(server, unwelcome).json() == {"state": "refused", "key": None}
    assert answer(server, {"ticket": welcome["code"]}).status_code == 404


def test_an_old_ticket_does_not_give_a_seats_new_key(server):
    rule(server, request := ask(server, "mei").json(), "mei")
    server.gm("unseat mei")
    assert server.link(answer(server, request).json()["key"]).get("state").status_code == 404


def test_only_a_player_character_can_be_asked_for(server):
    server.gm("add Baron --secret --npc")
    server.gm("add Garde --npc")
    guard = server.gm("sheet garde")["id"]
    for who in (guard, "baron", "nobody"):
        assert refusal(ask(server, who)) == (409, "no_such_seat")


def test_the_lobby_is_bounded_and_each_code_in_it_is_its_own(server):
    requests = [ask(server, "theo").json() for _ in range(limits.WAITING_REQUESTS)]
    assert len({request["code"] for request in requests}) == limits.WAITING_REQUESTS
    assert refusal(ask(server, "ada")) == (429, "too_many")
    for request in requests:
        rule(server, request, "theo", admit=False)
    assert rule(server, ask(server, "ada").json(), "ada").status_code == 200


def test_a_request_lapses(monkeypatch):
    waiting = lobby.Lobby()
    request = waiting.ask("ada")
    monkeypatch.setattr(lobby, "monotonic", lambda: request.lapses_at)
    with pytest.raises(GreffeError, match="lapsed"):
        waiting.by_ticket(request.ticket)
    assert waiting.waiting == []


@pytest.mark.parametrize("route", ["", "state", "events", "log", "recap", "audit?entry=1", None])
def test_unseating_in_the_terminal_ends_that_link_at_once(server, gm, route):
    old = server.seat("crispin")
    with old.events() as events:
        gm("unseat crispin")
        assert (old.send("d6") if route is None else old.get(route)).status_code == 404
        assert list(events) == []
    assert server.seat("crispin").state()["who"] == "crispin"


def test_a_stream_ends_though_its_phone_asks_for_nothing_more(server, gm):
    with server.seat("crispin").events() as events:
        gm("unseat crispin")
        assert list(events) == []


@pytest.mark.parametrize(("name", "leaving"), [("Nell", "edit nell --retire"), ("Otto", "undo")])
def test_a_seat_comes_and_goes_with_its_character(server, gm, name, leaving):
    gm(f"add {name} {NELL}")
    seat = server.seat(name)
    who = seat.state()["who"]
    request = ask(server, who).json()
    with seat.events() as events, server.gm.events():
        gm(leaving)
        assert list(events) == []
        assert seat.send("d6").status_code == 404
        assert name not in server.table.get("join").text
        assert server.gm.get().status_code == 200
    assert who not in server.gm.state()["seats"]
    assert rule(server, request, who).status_code in (404, 409)
    assert answer(server, request).json().get("key") is None


def test_a_seat_added_in_the_terminal_can_be_asked_for_at_once(server, gm):
    gm(f"add Pia {NELL}")
    assert ask(server, gm.sheet("pia")["id"]).status_code == 200


def test_an_admission_gives_the_key_that_the_terminal_has_just_made(server, gm):
    request = ask(server, "theo").json()
    gm("unseat theo")
    rule(server, request, "theo")
    assert server.link(answer(server, request).json()["key"]).state()["who"] == "theo"


def test_renewing_the_tables_link_drops_its_requests_and_leaves_the_seats(hyde):
    with Server(hyde.path) as server, server.table.events() as events:
        requests = [ask(server, "theo").json() for _ in range(limits.WAITING_REQUESTS)]
        hyde("déloger --table")
        assert server.gm.state()["requests"] == list(events) == []
        assert (ask(server, "ada").status_code, server.table.get().status_code) == (404, 404)
        assert rule(server, requests[0], "theo").status_code == 404
        server.table = server.link(
            re.search(r'class="button outlined" href="(\S+)" target', server.gm.get().text)[1]
        )
        assert answer(server, requests[0]).status_code == 404
        assert ask(server, "ada").status_code == server.seats["ada"].get().status_code == 200


def is_in_use(server, who):
    """As the GM's page tells it, when a phone asks for that seat."""
    request = ask(server, who).json()
    page = server.gm.get().text
    rule(server, request, who, admit=False)
    return "This seat is in use" in page


def test_a_seat_is_in_use_once_admitted_or_opened_even_after_a_restart(hyde):
    with Server(hyde.path) as server:
        assert not is_in_use(server, "ada")
        rule(server, ask(server, "ada").json(), "ada", player="first")
        server.seats["theo"].get()
        server.seats["mei"]("d6")
    with Server(hyde.path) as server:
        assert [who for who in server.seats if is_in_use(server, who)] == ["ada", "theo", "mei"]
        server.gm("unseat ada")
        assert not is_in_use(server, "ada")


@pytest.mark.parametrize(("player", "old_status"), [("same", 200), ("new", 404)])
def test_a_seat_in_use_takes_a_second_device_or_a_new_player(server, player, old_status):
    (old := server.seat("ada")).get()
    request = ask(server, "ada").json()
    assert refusal(rule(server, request, "ada", player="first")) == (409, "changed")
    rule(server, request, "ada", player=player)
    assert old.get("state").status_code == old_status
    assert server.link(answer(server, request).json()["key"]).state()["who"] == "ada"
