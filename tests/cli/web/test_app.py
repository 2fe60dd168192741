"""`greffe app` as a process: one for each folder, with or without a console."""

import json
import os
import plistlib
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from greffe.cli.terminal.main import preferred_language
from support.processes import GREFFE, greffe, without_privilege
from support.server import PATIENCE, Server, refusal

APP = ["app", "--json", "--no-browser", "--port", "0"]
# It tells the test what the browser is given.
NO_CONSOLE = """
import os, sys, webbrowser
webbrowser.open = lambda link: os.write(1, f"{link}\\n".encode())
sys.stdin = sys.stdout = sys.stderr = None
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GREFFE_HOME", str(tmp_path / "my campaigns"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path / "my campaigns"


def app(*files):
    return Server(None, *map(str, files), verb="app")


def double_click(*words, prelude="", **options):
    program = [*GREFFE[:-1], NO_CONSOLE + prelude + GREFFE[-1], "app", "--port", "0", *words]
    return subprocess.Popen(program, stdout=subprocess.PIPE, encoding="utf-8", **options)


def opened_by(process):
    """What a start that ends by itself gave the browser, and its status."""
    link, _errors = process.communicate(timeout=PATIENCE)
    return link.strip(), process.returncode


def error_page(process):
    link, status = opened_by(process)
    assert status == 1
    return Path(url2pathname(urlsplit(link).path)).read_text(encoding="utf-8")


def test_the_folder_is_made_in_documents_and_the_key_is_kept_out_of_it(tmp_path, monkeypatch):
    monkeypatch.delenv("GREFFE_HOME")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    with app() as server:
        assert str(tmp_path / "Documents/greffe") in server.gm.get().text
        files = (path for path in tmp_path.rglob("*") if path.is_file())
        (kept,) = (path for path in files if server.gm.key.encode() in path.read_bytes())
        assert kept.is_relative_to(tmp_path / "state")
        assert [path.stat().st_mode & 0o077 for path in (kept, kept.parent)] == [0, 0]
        server.gm.post("quit", json={})
        assert server.process.wait(PATIENCE) == 0
        assert not kept.exists()


def test_a_second_start_gives_the_links_of_now_and_a_kill_leaves_nothing_in_the_way():
    with app() as server:
        choice = {"do": "create", "name": "Londres", "game": "hyde", "pregens": True}
        links = server.gm.post("campaigns", json={"choice": choice}).json()
        second = greffe(APP)
        assert (second.returncode, json.loads(second.stdout)) == (0, links)
    with app() as again:
        assert again.gm.key != server.gm.key
        assert "Londres" in again.gm.get().text


def test_phones_can_be_let_in_and_a_second_start_still_finds_the_server(hyde):
    with app(hyde.path) as server:
        assert server.gm.post("network", json={"lan": True}).json() == {"lan": True}
        assert json.loads(greffe(APP).stdout)["gm"] == server.gm.url
        assert server.seats["ada"]("d6")["entry"] == 3


def test_another_folder_has_a_server_of_its_own(tmp_path, monkeypatch):
    with app() as first:
        monkeypatch.setenv("GREFFE_HOME", str(tmp_path / "other"))
        with app() as second:
            assert first.gm.key != second.gm.key


def test_double_clicks_at_once_with_no_console_give_one_server():
    starts = [double_click() for _click in range(3)]
    try:
        (link,) = {start.stdout.readline().strip() for start in starts}
        with app() as joined:
            assert joined.printed == {"gm": link}
            assert joined.gm.post("quit", json={}).status_code == 200
        assert [start.wait(PATIENCE) for start in starts] == [0, 0, 0]
    finally:
        for start in starts:
            start.kill()
            start.communicate()


def test_a_file_is_played_where_it_is_and_a_second_one_is_only_offered(hyde, dystopie, home):
    with app(hyde.path) as server, server.table.events() as events:
        assert opened_by(double_click(hyde.path.name)) == (server.gm.url, 0)
        link, status = opened_by(double_click(dystopie.path.name))
        assert status == 0
        assert "Another campaign is open" in server.client.get(link).text
        assert events.until(id=server.seats["ada"]("d6")["entry"])
        assert hyde("status")["entries"] == 3
        server.gm.post("campaigns", json={"choice": {"do": "open", "file": str(dystopie.path)}})
        assert server.gm.state()["sheets"][0]["name"] == "Kade"
    assert list(home.iterdir()) == []


def test_a_second_start_opens_its_file_if_none_is_open(hyde):
    with app() as server:
        assert "ada" in json.loads(greffe([*APP, hyde.path]).stdout)["seats"]
        assert server.gm.state()["entries"] == 2


def test_a_backup_is_played_as_a_copy(hyde, home):
    hyde("backup evening.greffe.bak")
    before = Path("evening.greffe.bak").read_bytes()
    with app("evening.greffe.bak") as server:
        server.gm("d6")
    assert Path("evening.greffe.bak").read_bytes() == before
    assert [path.name for path in home.iterdir()] == ["evening.greffe"]


def test_a_players_log_goes_to_the_check(hyde):
    with app() as server:
        link, _status = opened_by(double_click(hyde.players_log().path))
        key = urlsplit(link).query.removeprefix("log=")
        assert "The log holds" in server.gm.post("logs/check", json={"key": key}).text


def test_the_gms_link_alone_names_no_file(hyde):
    with app() as server:
        body = {"start_key": server.gm.key, "file": "aHlkZS5ncmVmZmU="}
        assert refusal(server.gm.post("start", json=body)) == (403, "forbidden")


def test_a_damaged_file_is_shown_in_the_systems_language_and_a_table_plays_on(hyde):
    Path("<b>.greffe").write_bytes(hyde.path.read_bytes()[:5000])
    french = os.environ | {"LANG": "fr_FR.UTF-8"}
    alone = error_page(double_click("<b>.greffe", env=french))
    assert "pas pu démarrer" in alone
    assert "&lt;b&gt;.greffe est abîmé" in alone
    with app(hyde.path) as server:
        assert error_page(double_click("<b>.greffe", env=french)) == alone
        assert server.gm("d6")


def test_a_folder_that_cannot_be_written_is_shown(home):
    home.mkdir(0o555)
    assert f"No permission to use {home}" in error_page(double_click(preexec_fn=without_privilege))


def test_a_fault_is_shown_with_its_details():
    page = error_page(double_click(prelude="sys.modules['uvicorn'] = None\n"))
    assert "a fault of its own" in page
    assert "ModuleNotFoundError" in page


def test_a_mac_with_no_lang_speaks_its_users_first_language(tmp_path, monkeypatch):
    monkeypatch.delenv("LANG")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert preferred_language() == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["fr-CA", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(settings)
    assert preferred_language() == "fr"
