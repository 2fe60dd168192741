"""Nothing from behind the screen, and nothing taken back, reaches a seat or the table."""

import re
from contextlib import ExitStack

import pytest

from greffe.replays.actions.links import HandOutKeys
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from support.gm import Gm
from support.server import Server, fresh_nonce, new_evening

HASHES_AND_TIMES = re.compile(
    r"[0-9a-f]{16,}|(?:\b[0-9a-f]{4,8}\b[ \u00a0]?){2,}|sha256-[^']+|\d\d:\d\d(:\d\d)?"
)
# What the GM does in both evenings, and what is done in the second only, before each of those.
EVENINGS = {
    "hyde": (
        "hyde --pregens",
        """
        note --secret "{secret}"
        note "{secret}" --to theo
        note "For Ada in both" --to ada
        up ada 6 --why rage
        hide ada "{secret}"
        dice 1d6 --secret --dice {face} --for "{secret}"
        call mei m 9
        """,
        ["ada m 3,4", "mei m --vs baron", "ada m --vs baron", "answer ada", "note hello"],
    ),
    "dystopie": (
        "dystopie",
        """
        note --secret "{secret}"
        note "{secret}" --to theo
        note "For Ada in both" --to ada
        dice 1d6 --secret --dice {face} --for "{secret}"
        call ada agilite
        """,
        ["answer ada --dice 1,2", "attack ada baron agilite", "baron agilite", "note hello"],
    ),
}
MORE_SECRETS = (
    'note --secret "One more" --about ada',
    'note "One more" --to theo',
    "add Baron{n} --secret --npc",
    'note --secret "A slip"',
    "undo",
)


def everything_read(link):
    """What each route that reads gives this link, in both languages."""
    head = link.state()["entries"]
    routes = ["", "state", "log", "log?after=3", "recap", "recap?session=1", "join"]
    routes += ["?lang=fr", "recap?lang=fr", *(f"audit?entry={n}" for n in range(1, head + 2))]
    read = {route: link.get(route) for route in routes}
    assert all(response.status_code < 500 for response in read.values())
    with link.events(last_seen=0) as events:
        return {route: r.text for route, r in read.items()} | {"events": str(events.welcome)}


def received(path, game, secret, face, more):
    """All that Ada's seat and the table are sent during an evening."""
    options, script, sent = EVENINGS[game]
    gm = Gm.new(path, options)
    if game == "dystopie":
        gm.play("add Ada --physical Agilité=2\nadd Theo --physical Agilité=2")
    with Application(gm.path, gm.world) as application:
        application.record(GM, HandOutKeys())  # The same keys in both, and so the same codes.
    gm("session start")
    with Server(path, "--url", "https://table.example") as server, ExitStack() as stack:
        links = {"ada": server.seat("ada"), "table": server.table}
        streams = {name: stack.enter_context(link.events()) for name, link in links.items()}
        lines = script.format(secret=secret, face=face).strip().splitlines()
        for n, line in enumerate(lines):
            for extra in more:
                server.gm(extra.format(n=n or ""))
            server.gm(line)
        if more:
            server.seat("theo")('note --secret "Passed"')
        sent = [*sent, "note --secret mine", "reveal S1", "dispute 99 why", "baro", "sheet baron"]
        found = {line: links["ada"].send(line).text for line in sent}
        last = server.gm("note end")["entry"]
        for name, link in links.items():
            found[name] = str(streams[name].until(id=last))
            found |= {(name, route): text for route, text in everything_read(link).items()}
    return {name: HASHES_AND_TIMES.sub("#", text) for name, text in found.items()}


@pytest.mark.parametrize("game", EVENINGS)
def test_other_secrets_and_more_of_them_change_nothing_that_players_receive(game, tmp_path):
    one = received(tmp_path / "one.greffe", game, "The vicar", 1, ())
    other = received(tmp_path / "other.greffe", game, "A far longer tale of woe", 6, MORE_SECRETS)
    for name, text in one.items():
        assert text == other[name], name
    heard = {name for name, text in one.items() if "For Ada in both" in text}
    assert {"ada", ("ada", ""), ("ada", "state"), ("ada", "recap")} <= heard
    assert not any("table" in name for name in heard)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(new_evening(tmp_path_factory.mktemp("secrecy")).path, throttled=False) as server:
        yield server


def test_a_secret_entry_sends_no_message(server):
    with server.table.events() as table, server.seats["ada"].events() as ada:
        for line in ("note --secret x", "note x --to theo", "add Baron --secret --npc", "undo"):
            server.gm(line)
        server.seats["theo"]("note --secret x")
        server.gm("unseat mei")
        entry = server.gm("note next")["entry"]
        assert len(table.until(id=entry)) == len(ada.until(id=entry)) == 1


def test_a_passed_note_is_the_gms_alone_and_has_no_number(server):
    passed = server.seats["theo"]('note --secret "I steal the key"')
    assert passed == {"entry": None, "events": [], "warnings": []}
    assert "I steal the key" in str(server.gm("notes --gm"))
    assert "I steal the key" not in str(everything_read(server.seats["ada"]))


def test_a_retracted_whisper_leaves_the_phone(server):
    ada = server.seats["ada"]
    with ada.events() as events:
        number = server.gm('note "Behind you" --to ada')["id"]
        assert "Behind you" in str(events.until(event="parts"))
        (whisper,) = ada.state()["whispers"]
        assert whisper["text"] == "Behind you"
        assert number not in str(whisper)
        server.gm(f"retract {number}")
        assert "Behind you" not in events.until(event="parts")[-1]["data"]["parts"]["whispers"]
    assert "Behind you" not in str(everything_read(ada))


@pytest.mark.parametrize(
    "script",
    [
        "note Zanzibar; undo",
        "note Zanzibar; note later; retract {}",
        "note Zanzibar; amend note Paris",
        "note Zanzibar; retract {}; strike {}",
        "scene Zanzibar; undo",
        "mark ada Zanzibar; undo",
        "add Zanzibar --npc; undo",
        "call ada m 9 --for Zanzibar; undo",
    ],
)
def test_words_taken_back_are_in_no_routes_answer(server, script):
    first, *rest = script.split("; ")
    entry = server.gm(first)["entry"]
    assert "Zanzibar" in server.table.get("log").text
    for line in rest:
        server.gm(line.format(entry))
    link = server.seats["ada"]
    with link.events(last_seen=0) as events:
        assert "Zanzibar" not in str(events.welcome)
    for route in ("", "state", "log", "recap", *(f"audit?entry={entry + n}" for n in range(3))):
        assert "Zanzibar" not in link.get(route).text + server.table.get(route).text, route


def test_a_retry_does_not_bring_back_words_that_were_taken_back(server):
    ada = server.seats["ada"]
    for line, corrections in (("note Timbuktu", "retract strike"), ("d6 --for Timbuktu", "undo")):
        entry = ada(line, nonce := fresh_nonce())["entry"]
        for verb in corrections.split():
            server.gm([verb, str(entry)])
            assert (again := ada(line, nonce))["entry"] == entry
            assert "Timbuktu" not in str(again)


@pytest.mark.parametrize("line", ["mei m --for Blockhead", "d6 Blockhead", "dispute 2 Blockhead"])
def test_the_gm_can_reword_a_seats_insult_off_the_pages(server, line):
    entry = server.seat("mei")(line)["entry"]
    assert "Blockhead" in server.table.get().text
    server.gm(f"reword {entry} Politeness")
    assert "Politeness" in server.table.get().text
    for route in ("", "recap"):
        assert "Blockhead" not in server.table.get(route).text, route


def test_the_page_that_the_gm_loaded_first_leaves_nothing_in_the_players(dystopie):
    dystopie.play("""
        add Brute --npc --physical Force=1 --health 77
        wound brute 3
        scene ZEBRA
        reword 9 Cellar
    """)
    with Server(dystopie.path) as server:
        server.gm.get().raise_for_status()
        for link in (server.table, server.seat("Kade")):
            page = link.get().text
            assert "Cellar" in page
            assert not re.search(r"/77\b|ZEBRA", page)
