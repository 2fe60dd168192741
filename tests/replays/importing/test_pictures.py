import sqlite3
import struct
import zlib
from contextlib import closing

import pytest
from PIL import Image

from greffe.replays.application.roles import EVERYONE, GM, Seat
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError
from greffe.replays.importing.pictures import MOST_BYTES, prepared
from support.gm import Gm
from support.pictures import drawn, opened, saved


def readers_of(gm, picture):
    readers = {"table": EVERYONE, "ada": Seat("ada"), "mei": Seat("mei"), "gm": GM}
    with Application(gm.path) as application:
        return {name for name, one in readers.items() if application.view(one).picture(picture)}


EVERY_READER = {"table", "ada", "mei", "gm"}


def test_a_photograph_is_turned_upright_scaled_and_rid_of_all_but_its_pixels():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "ZEBRA"
    jpeg = prepared(drawn(size=(4000, 3000), exif=exif, comment="ZEBRA", xmp=b"ZEBRA") + b"ZEBRA")

    assert opened(jpeg).size == (1920, 2560)
    assert b"ZEBRA" not in jpeg


@pytest.mark.parametrize(
    ("form", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("PNG", "LA"), ("GIF", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")],
)
def test_each_usual_kind_keeps_its_looks(form, mode):
    due = opened(data := drawn(form=form, mode=mode)).convert("RGB").resize((1, 1))
    kept = opened(prepared(data)).resize((1, 1))

    assert kept.getpixel((0, 0)) == pytest.approx(due.getpixel((0, 0)), abs=4)


def test_sixteen_bits_of_grey_do_not_turn_white(tmp_path):
    Image.new("I;16", (8, 8), 0x4000).save(path := tmp_path / "grey.png")

    assert opened(prepared(path.read_bytes())).getpixel((0, 0)) == (64, 64, 64)


def claiming(width, height):
    png = drawn(form="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b'<?xml version="1.0"?><svg/>', "export it as PNG"),
        (b"\0\0\0\x18ftypheic", "export it as JPEG"),
        (drawn()[:700], "damaged"),
        (b"", "no JPEG"),
        (claiming(10_001, 10_000), "100 million"),
        (claiming(60_000, 60_000), "100 million"),
        (drawn().ljust(MOST_BYTES + 1), "30 MB"),
    ],
    ids=range(7),
)
def test_what_cannot_be_taken_is_told_what_to_do(data, told):
    with pytest.raises(GreffeError, match=told):
        prepared(data)


def test_a_picture_has_the_audience_of_its_note(hyde, tmp_path):
    saved(tmp_path / "a.jpg")
    hyde("note --picture a.jpg --to ada --scene Cave")
    picture = hyde("notes --gm")["notes"][0]["picture"]

    assert readers_of(hyde, picture) == {"gm"}
    hyde("send S1")
    assert readers_of(hyde, picture) == {"gm", "ada"}
    entry = hyde("reveal S1")["entry"]
    assert readers_of(hyde, picture) == EVERY_READER
    hyde(f"retract {entry}")
    assert readers_of(hyde, picture) == {"gm", "ada"}
    assert picture not in hyde.players_log().path.read_text("utf-8") + str(hyde("log"))
    assert hyde.players_log()("verify")["ok"]


def test_an_alias_publishes_no_portrait_and_an_edit_keeps_one(hyde, tmp_path):
    saved(tmp_path / "a.jpg")
    hyde("add Voss --npc --secret --rank boss --portrait a.jpg")
    picture = hyde("sheet voss --gm")["portrait"]

    hyde("introduce voss --as Inconnu")
    assert readers_of(hyde, picture) == {"gm"}
    hyde.play("undo\nintroduce voss\nedit voss --mental 9")
    assert (readers_of(hyde, picture), hyde.sheet("voss")["portrait"]) == (EVERY_READER, picture)
    hyde.play("undo\nundo")
    assert readers_of(hyde, picture) == {"gm"}
    assert hyde("verify")["ok"]


def test_a_refused_command_keeps_no_picture(hyde, tmp_path):
    saved(tmp_path / "a.jpg")

    assert hyde.refused("note --picture a.jpg --session 9").code == "no_such_session"


@pytest.mark.parametrize(("option", "named"), [("", "Entry 3"), ("--secret", "S1")])
def test_a_backup_holds_the_pictures_and_verify_names_one_that_is_damaged(
    hyde, tmp_path, option, named
):
    saved(tmp_path / "a.jpg")
    hyde.play(f"note --picture a.jpg {option}\nbackup copy.greffe")
    copy = Gm(tmp_path / "copy.greffe")
    assert copy("verify")["ok"]
    with closing(sqlite3.connect(copy.path)) as database, database:
        database.execute("UPDATE pictures SET jpeg = substr(jpeg, 2)")

    (problem,) = copy("verify")["problems"]
    assert named in problem["message"]
    copy("note --picture a.jpg --secret")
    assert copy("verify")["ok"]
