"""The routes of the GM's screen: previews, downloads, campaigns and the switch."""

import html
import json
import re
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx
import pytest

from greffe.cli.web import addresses
from support.gm import Gm
from support.screen import form_of, parsed, piece, submit
from support.server import PATIENCE, Server, new_evening, refusal

SECRET, WHISPER = "under the rug", "carbolic"
SOCKETS = Path("/proc/net/tcp")


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    return new_evening(tmp_path_factory.mktemp("screen")).play(f"""
        roll ada m 9
        note A bell
        note --secret {SECRET}
        note --to ada {WHISPER}
        call theo m 9
    """)


@pytest.fixture(scope="module")
def server(gm):
    with Server(gm.path) as server:
        yield server


ROLL = {"type": "hyde.roll", "who": "ada", "trait": "mental", "dd": 9}
END = {"type": "session.end"}


def preview(server, action):
    return server.gm.post("preview", json={"action": action})


def choose(server, **choice):
    return server.gm.post("campaigns", json={"choice": choice})


@pytest.mark.parametrize(
    "action",
    [
        ROLL,
        {"type": "several", "actions": [ROLL, ROLL | {"who": "mei"}]},
        {"type": "several", "actions": [ROLL, ROLL | {"who": "mei", "dice": [1, 2]}]},
        ROLL | {"who": "theo", "call": 5},
        {"type": "dice", "expression": "3d100"},
        {"type": "dice.secret", "expression": "3d100", "shown": True},
        {"type": "amend", "entry": 3, "action": ROLL | {"advantage": True}},
    ],
)
def test_a_preview_never_shows_dice_still_to_come(server, action):
    html = preview(server, action).json()["html"]
    assert 'class="odds"' in html or "draws new dice" in html
    assert 'class="die' not in html


@pytest.mark.parametrize(
    "action",
    [
        {"type": "undo", "entry": 3},
        {"type": "strike", "entry": 4},
        {"type": "reword", "entry": 4, "text": "Hush"},
        {"type": "note.reveal", "number": 1},
        ROLL | {"dice": [1, 2]},
    ],
)
def test_a_preview_records_nothing(server, gm, action):
    def everything():
        return server.gm.state(), gm("notes --gm")

    before = everything()
    assert preview(server, action).json()["html"].strip()
    assert everything() == before


@pytest.mark.parametrize(
    "action",
    [
        END,
        {"type": "amend", "entry": 5, "action": END},
        {"type": "several", "actions": [ROLL | {"dice": [1, 2]}, END]},
        {"type": "sheet"},
        {},
    ],
)
def test_only_rolls_and_corrections_have_a_preview(server, action):
    assert preview(server, action).status_code in (400, 409)


@pytest.mark.parametrize(
    "route",
    [
        "entry?entry=0",
        "entry?entry=999",
        "form?fixed=roll",
        'form?fixed={"type":"sheet"}',
        'form?fixed={"type":"amend"}',
        'form?fixed={"type":"hyde.roll","who":"nobody"}',
        'form?fixed={"type":"hyde.roll","who":["ada"]}',
        "menu?who=nobody",
        "panel?name=nothing",
    ],
)
def test_a_drawer_for_nothing_is_refused(server, route):
    status, code = refusal(server.gm.get(f"screen/{route}"))
    assert status in (400, 404, 409)
    assert code


@pytest.mark.parametrize("form", ["html", "md", "discord"])
@pytest.mark.parametrize(
    ("reader", "ending", "known"),
    [
        ("", "1", []),
        ("&for=Ada", "1-Ada", [WHISPER]),
        *((f"&gm{on}", "1-GM", [SECRET, WHISPER]) for on in ("", "=true", "=1")),
        *((f"&gm={off}", "1", []) for off in ("false", "0", "No")),
    ],
)
def test_a_recap_holds_what_its_reader_may_know(server, form, reader, ending, known):
    file = server.gm.get(f"download?format={form}&session=1{reader}")
    assert [text for text in (SECRET, WHISPER) if text in file.text] == known
    assert f"''evening-{ending}." in unquote(file.headers["content-disposition"])


@pytest.mark.parametrize(
    ("form", "start"),
    [("html", b"<!doctype"), ("pdf", b"%PDF"), ("log", b"{"), ("sqlite", b"SQLite")],
)
def test_a_file_can_be_previewed_or_downloaded(server, form, start):
    for query, way in (("", "attachment"), ("&preview", "inline")):
        file = server.gm.get(f"download?format={form}{query}")
        assert file.content.lower().startswith(start.lower()), file.text
        assert file.headers["content-disposition"].startswith(way)


@pytest.mark.parametrize("form", ["pdf", "sheets-pdf"])
def test_a_pdf_has_no_policy_that_would_stop_safaris_viewer(server, form):
    headers = server.gm.get(f"download?format={form}&preview").headers
    assert headers["content-type"] == "application/pdf"
    assert headers.get_list("content-security-policy") == ["frame-ancestors 'none'"]


@pytest.mark.parametrize("flag", ["gm", "story", "each", "preview"])
def test_a_flag_that_is_false_is_as_if_left_out_and_one_that_is_unclear_is_refused(server, flag):
    plain, off = (server.gm.get(f"download?format=md{more}") for more in ("", f"&{flag}=false"))
    assert off.content == plain.content
    assert off.headers["content-disposition"] == plain.headers["content-disposition"]
    assert refusal(server.gm.get(f"download?format=md&{flag}=faux")) == (400, "usage")


def test_the_zip_of_each_players_recap_is_named_as_the_gms(server):
    file = server.gm.get("download?format=md&session=1&each")
    assert unquote(file.headers["content-disposition"]).endswith("evening-1-GM-all whispers.zip")


def test_the_exports_and_the_backup_can_be_read_again(server, tmp_path):
    for form in ("log", "backup", "sqlite", "csv"):
        (tmp_path / form).write_bytes(server.gm.get(f"download?format={form}").content)
    fingerprint = server.gm.state()["fingerprint"]
    for form in ("log", "backup"):
        assert Gm(tmp_path / form)("verify")["fingerprint"] == fingerprint
    assert SECRET in json.dumps(Gm(tmp_path / "backup")("notes --gm"))
    assert "Ada" in (tmp_path / "csv").read_text(encoding="utf-8-sig")
    with closing(sqlite3.connect(tmp_path / "sqlite")) as database:
        dump = "".join(database.iterdump())
    assert "A bell" in dump
    assert SECRET not in dump


@pytest.mark.parametrize(
    ("game", "before", "button", "meanwhile"),
    [
        ("hyde", "cut Roof --with ada", "cut", "scene Later"),
        ("dystopie", "fight", "dystopie.fight.end", "fight --end\nfight kade nyx"),
    ],
)
def test_a_button_for_what_has_changed_is_refused(request, game, before, button, meanwhile):
    gm = request.getfixturevalue(game).play(before)
    with Server(gm.path) as server:
        route = "screen/panel?name=scenario" if button == "cut" else ""
        form = form_of(parsed(server.gm.get(route).text), button)
        gm.play(meanwhile)
        assert refusal(submit(server.gm, form)) == (409, "changed")


def test_the_form_that_undoes_must_name_its_entry(server):
    form = piece(server.gm, 'form?fixed={"type":"undo"}')
    assert form.find(".//input[@name='entry'][@required]") is not None


@pytest.mark.parametrize("names", [(), ("one", "two")])
def test_with_no_campaign_or_several_the_gms_link_comes_alone(tmp_path, names):
    for name in names:
        Gm.new(tmp_path / f"{name}.greffe", "hyde")
    with Server(None) as server:
        assert list(server.printed) == ["gm"]
        assert server.gm.get().text.count('name="file"') == len(names)
        assert refusal(server.gm.send("sheet"))[1] == "no_campaign"


def test_a_campaigns_name_cannot_reach_outside_the_folder(tmp_path, monkeypatch):
    outside = Gm.new(tmp_path / "outside.greffe", "hyde").path
    (folder := tmp_path / "inside").mkdir()
    monkeypatch.chdir(folder)
    names = ["../up", "..\\back", "a/b", "..", "~", "C:x", "-f"]
    with Server(None) as server:
        for name in names:
            assert choose(server, do="create", name=name, game="hyde").status_code == 200, name
        for name in ("", "../up", "é" * 300, "𝒜" * 70):
            assert choose(server, do="create", name=name, game="hyde").status_code in (400, 409)
        for file in ("../outside.greffe", str(outside)):
            assert refusal(choose(server, do="open", file=file))[1] == "no_campaign"
        assert refusal(choose(server, do="demo", game="../outside")) == (400, "usage")
    assert len(list(folder.glob("*.greffe"))) == len(names)
    assert {path.name for path in tmp_path.iterdir()} == {"inside", outside.name}


def test_the_demo_is_played_once_and_then_opened():
    with Server(None) as server:
        for game in ("dystopie", "hyde"):
            assert choose(server, do="demo", game=game).json()["seats"]
            assert f"static/{game}/theme.css" in server.gm.get().text


def listening_on(port):
    """The addresses, as Linux spells them: 0.0.0.0 is 00000000."""
    rows = (line.split() for line in SOCKETS.read_text().splitlines()[1:])
    return [row[1][:8] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"]


@pytest.mark.skipif(not SOCKETS.exists(), reason="only Linux lists its sockets there")
def test_the_switch_lets_phones_in_and_shuts_them_out(hyde):
    on_the_network = next((one.ip for one in addresses.lan_addresses()), "127.0.0.1")
    with Server(hyde.path) as server:

        def host_once_bound_to(address):
            for _try in range(PATIENCE * 20):
                with suppress(httpx.TransportError):
                    if listening_on(server.port) == [address]:
                        return urlsplit(server.gm.state()["seats"]["ada"]).hostname
                time.sleep(0.05)
            pytest.fail(f"Still bound to {listening_on(server.port)}")

        assert host_once_bound_to("0100007F") == "127.0.0.1"
        server.gm.post("network", json={"lan": True})
        assert host_once_bound_to("00000000") == on_the_network
        assert listening_on(urlsplit(server.gm.url).port) == ["0100007F"]
        server.gm.post("network", json={"lan": False})
        assert host_once_bound_to("0100007F") == "127.0.0.1"
        assert server.interrupt() == 0


def test_a_card_spells_out_a_fighters_initiative_and_actions(dystopie):
    dystopie.play("fight kade drone --dice 9,1\n act kade complex reloads")
    with Server(dystopie.path) as server:
        page = server.gm.get().text.replace("\u00a0", " ")
    assert re.findall(r'"initiative title">(\d+)', page) == ["12", "6"]
    assert re.findall(r'aria-label="(\d) (?:simple|complex) action', page) == ["1", "0", "1", "1"]
    assert "In the margin" not in page


def test_the_logs_download_warns_of_older_words_that_cannot_leave():
    old = Gm(shutil.copy(Path(__file__).parents[2] / "golden" / "2" / "dystopie.greffe", "."))
    with Server(old.path) as server:
        panel = html.unescape(server.gm.get("screen/panel?name=afterwards").text)
    assert "recorded by greffe 1.0 or 1.1 stay in this log as first written" in panel


def test_introducing_shows_the_description_that_players_will_get(hyde):
    hyde('add Voss --npc --secret --rank boss --about "a poisoner"')
    with Server(hyde.path) as server:
        form = piece(server.gm, 'form?fixed={"type":"introduce"}')
        voss = form.find(".//*[@name='group']").get("value")
        shown = preview(server, {"type": "introduce", "group": [voss]}).text
    assert "a poisoner" in shown
    assert hyde("status")["entries"] == 2
