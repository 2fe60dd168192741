"""The first page: its list, the files that it is given, and Quit."""

import json
import os
import re
from datetime import timedelta
from html import unescape
from pathlib import Path

import pytest

from greffe.cli.web.routes.typed import DEMO_FOLDER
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


def choose(server, **choice):
    return server.gm.post("campaigns", json={"choice": choice})


def put_away(server, file):
    return server.gm.post("campaigns/archives", json={"file": file})


def test_cards_of_one_title_say_which_is_a_copy_and_when_each_was_played(hyde, server):
    assert "Last played" not in server.gm.get("campaigns").text
    file = bring(server, "hyde.greffe", hyde.path.read_bytes()).json()["file"]
    made = NOW + timedelta(days=2, minutes=7)
    os.utime(file, (made.timestamp(), made.timestamp()))
    page = server.gm.get("campaigns").text
    assert page.count(f"Last played on 31 January 2026, {NOW.astimezone():%H:%M}") == 2
    assert page.count(f"Copy made on 2 February 2026, {made.astimezone():%H:%M}, not opened") == 1
    choose(server, do="open", file=file)
    page = server.gm.get("campaigns").text
    assert (page.count("Copy made on"), page.count("Copy first opened on")) == (0, 1)


def test_a_campaign_is_put_away_over_nothing_and_comes_back_to_its_backups(dystopie, server):
    whole = dystopie.play("session end").path.read_bytes()
    Path("dystopie.greffe-journal").write_bytes(b"")
    first = put_away(server, "dystopie.greffe").json()["file"]
    assert Path(f"{first}-journal").exists()
    assert not list(Path().glob("dystopie.greffe*"))
    page = server.gm.get("campaigns", params={"archived": first}).text
    assert str(Path(first).absolute()) in page
    assert "Kade" not in page
    assert bring(server, "dystopie.greffe", whole).json()["file"] == "dystopie.greffe"
    assert "Automatic backups (1)" in server.gm.get("campaigns").text
    second = put_away(server, "dystopie.greffe").json()["file"]
    assert second == "archives/dystopie (2)/dystopie.greffe"
    assert Path(first).read_bytes() == whole


def test_only_a_listed_campaign_that_is_not_open_is_put_away(hyde, dystopie, server):
    assert refusal(put_away(server, "hyde.greffe")) == (409, "campaign_open")
    assert refusal(put_away(server, "../dystopie.greffe")) == (409, "no_campaign")
    Path("archives").write_text("Not a folder.")
    assert refusal(put_away(server, "dystopie.greffe"))[1] == "file"
    assert (hyde.path.exists(), dystopie.path.exists()) == (True, True)


def test_a_demo_is_not_put_away(dystopie, server):
    DEMO_FOLDER.mkdir()
    demo = dystopie.path.rename(DEMO_FOLDER / "dystopie.greffe")
    page = server.gm.get("campaigns").text
    assert ("Kade" in page, page.count('class="put-away"')) == (True, 1)
    assert refusal(put_away(server, demo.as_posix())) == (409, "no_campaign")
    assert demo.exists()


def test_a_name_that_is_taken_is_refused_without_a_path(server):
    error = choose(server, do="create", name="hyde", game="hyde").json()["error"]
    assert error["message"].startswith("A campaign already has this name. Open it")


def test_a_failed_check_says_what_is_wrong_and_where_before_the_exact_cause(hyde, server):
    hyde.play("scene Docks\nada m 9 3,4\nd6")
    log = server.seats["ada"].get("log").content
    lines = log.splitlines(keepends=True)
    assert json.loads(lines[3])["command"]["who"] == "ada"
    changed = re.sub(rb'("faces":\[+)3', rb"\g<1>5", log, count=1)
    told = "dice are not those.*Entry 4 · Session 1 · Docks · A roll for Ada Quinn.*<small>Entry 4"
    assert re.search(told, check(server, changed), re.DOTALL)
    shortened = check(server, b"".join(lines[:2] + lines[3:]))
    assert "An entry was removed" in shortened
    assert "Ada Quinn" not in shortened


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
        (b"".join(lines[:-1]), "holds by itself.*what you pasted.*cut short"),
        (log.replace(b"Lantern", b"Lanyard"), "does not hold.*was changed.*Entry 3.*Lanyard"),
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
