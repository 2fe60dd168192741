"""Pictures, letters and a scenario's texts, in recaps and on printed sheets."""

import re
from base64 import b64decode
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from greffe.domain.games import GAMES
from support.gm import Gm
from support.pictures import opened

# Each picture is known by its shape.
SIZES = {"map": (2000, 1000), "face": (600, 800), "whisper": (90, 30), "secret": (70, 20)}
MAP, FACE, WHISPER, SECRET = (1400, 700), (300, 400), SIZES["whisper"], SIZES["secret"]
SCENARIO = "## Quay\n> It *coughs* <b>@every**one**\n\n- A ZEBRA\n\nAn OKAPI\n\n## Barge\n- A YAK\n"


@pytest.fixture
def gm():
    for name, size in SIZES.items():
        Image.new("RGB", size, "teal").save(f"{name}.png")
    return Gm.new("essai.greffe", "hyde --pregens").play("""
        edit ada --portrait face.png
        session start
        note --picture map.png
        note "The same map" --picture map.png
        note --picture whisper.png --to ada
        note --picture secret.png --secret
        note "Come alone" --letter
    """)


def sizes_in(gm, command, ending):
    gm(f"{command} -o out.{ending}")
    if ending == "pdf":
        found = {image.data for page in PdfReader("out.pdf").pages for image in page.images}
    else:
        found = map(b64decode, re.findall('base64,([^"]+)', Path("out.html").read_text("utf-8")))
    return sorted(opened(jpeg).size for jpeg in found)


@pytest.mark.parametrize("ending", ["html", "pdf"])
def test_a_file_has_its_readers_pictures_once_each_and_scaled(gm, ending):
    due = {
        "recap": [FACE, MAP],
        "recap --for mei": [FACE, MAP],
        "recap --for ada": [WHISPER, FACE, MAP],
        "recap --gm": [SECRET, WHISPER, FACE, MAP],
        "sheet": [FACE],
    }
    assert {command: sizes_in(gm, command, ending) for command in due} == due
    assert sizes_in(gm.play("retract 4\n retract 5"), "recap", ending) == [FACE]


def test_where_no_picture_can_be_shown_the_recap_says_that_there_is_one(gm):
    assert "*A picture* · The same map\n\n> " in gm.text("recap")
    assert "> *A letter* · Come alone" in gm.text("recap")
    log = gm.players_log()
    assert sizes_in(log, "recap", "html") == sizes_in(log, "recap", "pdf") == []
    assert Path("out.html").read_text("utf-8").count('"absent">A picture<') == 2


def test_a_scenario_is_told_only_as_far_as_it_was_let_out(gm):
    Path("docks.md").write_text(SCENARIO)
    gm.play("import docks.md\n scene Quay")
    (aloud,) = (note for note in gm("notes --gm")["notes"] if note["kind"] == "aloud")
    gm.play(f"reveal {aloud['id']}\n recap --gm --story -o out.html")
    assert "It <i>coughs</i> &lt;b&gt;@every<b>one</b>" in Path("out.html").read_text("utf-8")
    text = gm.text("recap --gm")
    assert text.count("coughs") == 1
    assert "It *coughs* &lt;b&gt;@every**one**" in text
    assert not re.search("ZEBRA|OKAPI|YAK", text)


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_opens_ready_to_play_and_everyone_has_a_face(demo, game):
    gm = demo(game)
    assert all(sheet["portrait"] for sheet in gm("sheet --gm")["sheets"])
    waiting = [note for note in gm("notes --gm")["notes"] if note["kind"] == "picture"]
    first = next(note["scene"] for note in waiting if note["scene"])
    gm(["scene", first])
    assert sum(width > 400 for width, _height in sizes_in(gm, "recap --all --gm", "html")) == 1
