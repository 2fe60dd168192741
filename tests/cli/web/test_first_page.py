"""The first page: its list, the files that it is given, and Quit."""

import re
from datetime import timedelta
from html import unescape
from pathlib import Path

import pytest

from greffe.replays.application.audits import fingerprint_in
from greffe.replays.recording.world import World
from support.gm import NOW, Gm
from support.server import PATIENCE, Server, refusal

DIGITS = "0123456789abcdef"


@pytest.fixture
def server(hyde):
    with Server(hyde.path) as server:
        yield server


def upload(server, name, content):
    return server.gm.post("campaigns/files", params={"name": name}, content=content)


def copy(server, **source):
    return server.gm.post("campaigns/copies", json={"source": source})


def bring(server, name, content):
    return copy(server, **{"from": "upload"}, key=upload(server, name, content).json()["key"])


def check(server, content, fingerprint=""):
    key = upload(server, "table.jsonl", content).json()["key"]
    answer = server.gm.post("logs/check", json={"key": key, "fingerprint": fingerprint}).json()
    return unescape(answer.get("html") or answer["error"]["message"])


def test_campaigns_are_listed_latest_first_with_where_they_stand(hyde, dystopie, server):
    hyde.play("scene Docks\nadd Ripper --npc --secret")
    dystopie.world = World(lambda: NOW + timedelta(days=3))
    dystopie("session end")
    Path("a.greffe").write_bytes(hyde.path.read_bytes()[:5000])
    page = server.gm.get("campaigns").text
    told = ["3 February 2026", "Session 1 ended", "Kade, Nyx<", "31 January 2026"]
    told += ["Session 1 under way", "Docks", "Ada Quinn", ">a.greffe is damaged"]
    assert sorted(told, key=page.index) == told
    assert "Ripper" not in page


def test_a_campaign_is_copied_over_nothing_and_gets_new_links(hyde, server):
    before = hyde.path.read_bytes()
    names = [bring(server, name, before).json()["file"] for name in ["hyde.greffe"] * 2]
    assert names == ["hyde (2).greffe", "hyde (3).greffe"]
    assert bring(server, "../../nul", before).json()["file"] == "-..-nul.greffe"
    assert hyde.path.read_bytes() == before
    assert "as hyde (2).greffe" in server.gm.get("campaigns?copied=hyde (2).greffe").text
    links = server.gm.post("campaigns", json={"choice": {"do": "open", "file": names[0]}}).json()
    assert links["seats"]["ada"] != server.printed["seats"]["ada"]


def test_an_automatic_backup_is_restored_beside_its_campaign(hyde, server):
    hyde.play("session end\nsession start")
    before = hyde.path.read_bytes()
    (backup,) = re.findall('data-restores="([^"]+)"', server.gm.get("campaigns").text)
    source = {"from": "backup", "file": "hyde.greffe"}
    restored = copy(server, **source, backup=backup).json()["file"]
    assert (restored, Gm(restored)("status")["entries"]) == ("hyde (2026-01-31).greffe", 3)
    assert hyde.path.read_bytes() == before
    assert refusal(copy(server, **source, backup="../hyde.greffe")) == (409, "no_campaign")


def test_a_bad_file_is_refused_by_its_own_name_and_leaves_nothing(hyde, server, tmp_path):
    whole = hyde.play("note Lantern\nd6").path.read_bytes()
    before = set(tmp_path.iterdir())
    for content, said in [
        (b"", "x.greffe is empty"),
        (b"\xff\xd8\xff\xe0JFIF", "x.greffe is neither a campaign"),
        (whole[:5000], "x.greffe is damaged"),
    ]:
        assert upload(server, "x.greffe", content).json()["error"]["message"].startswith(said)
    altered = bring(server, "x.greffe", whole.replace(b"Lantern", b"Lanyard"))
    assert re.match("x.greffe is damaged.*\nEntry 3", altered.json()["error"]["message"])
    assert set(tmp_path.iterdir()) == before


def test_an_upload_stops_at_its_limit_whether_or_not_it_tells_its_size(hyde):
    prelude = "from greffe.cli.web import limits; limits.CAMPAIGN_BYTES = 100"
    with Server(hyde.path, prelude=prelude) as server:
        for content in (b"x" * 101, iter([b"x" * 60] * 2)):
            assert refusal(upload(server, "x.greffe", content)) == (413, "too_large")


def test_a_log_is_checked_in_plain_words_and_nothing_is_recorded(hyde, server):
    hyde.play("note Lantern\nada m 9 3,4\nd6")
    log, kept = server.seats["ada"].get("log").content, hyde("status")["fingerprint"]
    before, lines = hyde.path.read_bytes(), log.splitlines(keepends=True)
    assert "Without your fingerprint" in check(server, log)
    assert "nothing up to entry 5 has changed" in check(server, log, kept.upper())
    assert "1 roll of physical dice" in check(server, log.replace(b"\n", b"\r\n"))
    for content, said in [
        (b"".join(lines[:-1]), "does not hold.*without passing through the fingerprint"),
        (log.replace(b"Lantern", b"Lanyard"), "does not hold.*Entry 3"),
        (log.replace(b'":', b'": '), "cannot be checked.*saved again"),
        (log.decode().encode("utf-16"), "cannot be checked.*>table.jsonl, line 1"),
        (before, "is a GM's campaign"),
    ]:
        assert re.search(said, check(server, content, kept), re.DOTALL)
    assert "16 to 64 characters" in check(server, log, "abc")
    assert hyde.path.read_bytes() == before


@pytest.mark.parametrize(
    "pasted",
    [
        *("0123 4567\n89AB CDEF ", f"`{DIGITS}`", f"Empreinte\u00a0: {DIGITS}…"),
        *("0123-4567-89ab-cdef", f"\u200e« {DIGITS} »", "01:23:45:67:89:ab:cd:ef"),
    ],
)
def test_a_fingerprint_is_read_as_it_is_pasted(pasted):
    assert fingerprint_in(pasted) == DIGITS


@pytest.mark.parametrize("pasted", [DIGITS[1:], f"O{DIGITS}", DIGITS * 5, ""])
def test_a_mistyped_fingerprint_is_not_guessed_at(pasted):
    assert fingerprint_in(pasted) is None


def test_opening_the_open_campaign_cuts_nobody_off(server):
    with server.table.events() as events:
        server.gm.post("campaigns", json={"choice": {"do": "open", "file": "hyde.greffe"}})
        assert events.until(id=server.gm("d6")["entry"])


def test_quit_asks_first_if_a_phone_is_connected(server):
    with server.seats["ada"].events() as events:
        assert refusal(server.seats["ada"].post("quit", json={"sure": True})) == (403, "forbidden")
        assert refusal(server.gm.post("quit", json={})) == (409, "connected")
        assert events.until(id=server.gm("d6")["entry"])
        assert server.gm.post("quit", json={"sure": True}).status_code == 200
        assert (server.process.wait(PATIENCE), server.complaints) == (0, "")
