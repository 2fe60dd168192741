"""A double tap, a retry or a crash never rolls twice, and the GM corrects what the GM meant."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.gm import Gm
from support.server import Server, fresh_nonce, new_evening, refusal


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    return new_evening(tmp_path_factory.mktemp("retries"))


@pytest.fixture(scope="module")
def server(gm):
    with Server(gm.path, throttled=False) as server:
        yield server


def at_once(*sendings):
    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(lambda sending: sending[0].send(*sending[1:]), sendings))


@pytest.mark.parametrize(
    ("who", "line"),
    [
        *(("ada", line) for line in ("d20", "note hello", "note --secret x", "word fog")),
        ("ada", "wear ada lame --hidden"),
        *((None, line) for line in ("all s 7", "note x --to ada", "d6 --secret --gm", "undo")),
        (None, "add Baron --secret --npc"),
        (None, "unseat crispin"),
    ],
)
def test_a_retry_records_nothing_and_gives_the_first_answer(server, who, line):
    link = server.seats[who] if who else server.gm
    first = link(line, nonce := fresh_nonce())
    before = server.gm.state(), server.gm("notes --gm")
    assert link(line, nonce) == link(line.split(), nonce.upper()) == first
    assert (server.gm.state(), server.gm("notes --gm")) == before


@pytest.mark.parametrize("line", ["d20", "note --secret x"])
def test_a_late_command_gets_its_first_answer_and_is_never_recorded(server, line):
    ada, late = server.seats["ada"], {"command": line, "nonce": fresh_nonce(), "late": True}
    before = server.gm.state(), server.gm("notes --gm")
    assert refusal(ada.post("commands", json=late)) == (409, "never_came")
    assert (server.gm.state(), server.gm("notes --gm")) == before
    first = ada(line, late["nonce"])
    assert ada.post("commands", json=late).json() == first


def test_a_double_tap_rolls_once(server):
    taps = at_once(*[(server.seats["ada"], "d100", fresh_nonce())] * 6)
    assert {tap.json()["entry"] for tap in taps} == {server.gm.state()["entries"]}


@pytest.mark.parametrize(
    ("first", "second"), [("d6", "d8"), ("d6 --secret", 'd6 "--secret"'), ("d6", "status")]
)
def test_a_nonce_comes_with_one_command_only(server, first, second):
    server.gm(first, nonce := fresh_nonce())
    assert refusal(server.gm.send(second, nonce)) == (409, "nonce_reused")


def test_a_nonce_is_its_senders_own(server):
    nonce = fresh_nonce()
    links = (server.gm, server.seats["ada"], server.seats["theo"])
    assert [link("d6", nonce)["by"] for link in links] == [None, "ada", "theo"]


def test_a_refused_command_does_not_spend_its_nonce(server):
    assert server.seats["mei"].send("answer mei", nonce := fresh_nonce()).status_code == 409
    server.gm("call mei m 9")
    assert server.seats["mei"]("answer mei", nonce)["by"] == "mei"


def test_two_phones_never_spend_one_joker(server):
    theo = server.seats["theo"]
    theo("theo m 2,3")
    spent = at_once(*[(theo, "joker theo")] * 4)
    assert sorted(response.status_code for response in spent) == [200, 409, 409, 409]


def test_a_seats_draw_holds_its_nonce_and_verifies_in_the_players_log(server, gm, tmp_path):
    entry = server.seats["ada"]("3d6", nonce := fresh_nonce())["entry"]
    own = server.gm("3d6", steering := fresh_nonce())["entry"]
    (path := tmp_path / "table.jsonl").write_bytes(log := server.table.get("log").content)
    for reader in (gm, Gm(path)):
        assert reader("verify")["ok"]
        audit = reader(f"audit {entry}")
        assert (audit["by"], audit["proof"]["nonce"]) == ("ada", nonce)
    assert steering.encode() not in log
    later = server.table.get(f"log?after={entry}").text.splitlines()
    assert [json.loads(line)["entry"] for line in later] == [own]


@pytest.mark.parametrize("correction", ["undo", "amend mei m 9"])
def test_a_plain_correction_never_takes_a_seats_entry_for_the_gms(server, correction):
    server.gm("mei m 8 3,4")
    entry = server.seats["ada"]("d6")["entry"]
    refused = server.gm.send(correction)
    assert refusal(refused) == (409, "from_a_seat")
    assert str(entry) in refused.json()["error"]["message"]
    assert server.gm(f"undo {entry}")["entry"] == entry + 1


def test_a_plain_correction_passes_over_a_passed_note_but_not_an_ended_link(server):
    entry = server.gm("mei m 8 3,4")["entry"]
    server.seats["ada"]('note --secret "Keep me"')
    assert server.gm("amend mei m 9")["amends"] == entry
    server.gm('note --secret "Drop me"')
    server.seats["ada"]('note --secret "Keep me too"')
    assert server.gm("undo")["entry"] is None
    texts = [note["text"] for note in server.gm("notes --gm")["notes"]]
    assert texts[-2:] == ["Keep me", "Keep me too"]
    server.gm("unseat crispin")
    assert refusal(server.gm.send("undo")) == (409, "link_stays_ended")


def test_a_plain_correction_passes_over_a_seats_word(server):
    entry = server.gm("mei m 8 3,4")["entry"]
    server.seats["ada"]("word fog")
    amended = server.gm("amend mei m 9")
    assert amended["amends"] == entry
    server.gm('note --secret "Take me back"')
    server.seats["theo"]("word rain")
    assert server.gm("undo")["entry"] is None
    assert server.gm("undo")["events"][0]["entry"] == amended["entry"]


def test_links_port_and_receipts_outlive_a_crash_but_the_gms_link_does_not(hyde):
    nonce = fresh_nonce()
    with Server(hyde.path) as crashed:
        first = crashed.seats["ada"]("ada m", nonce)
        crashed.kill()
    with Server(hyde.path, port=None) as server:
        assert server.printed | {"gm": None} == crashed.printed | {"gm": None}
        assert server.link(crashed.printed["gm"]).get("state").status_code == 404
        assert server.seats["ada"]("ada m", nonce) == first
        assert refusal(server.seats["ada"].send("ada s", nonce)) == (409, "nonce_reused")
        assert server.gm.state()["entries"] == first["entry"]
