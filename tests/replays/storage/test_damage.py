"""Flipped bits and lost pages: damage to the log is named, and damage to a cache does no harm."""

import sqlite3
from pathlib import Path
from random import Random

import pytest

from greffe import Campaign, GreffeError
from greffe.replays.storage.connection import troubles_worded
from support.forgery import sql
from support.gm import Gm
from support.processes import greffe

EVENING = "ada m 9\n note brume --secret\n up theo --why peur\n note fin\n ada p 9 --for porte"
USES = (
    "log",
    "search porte",
    "export --format log -o out.jsonl",
    "export -o out.csv",
    "export -o out.db",
    "undo",
    "mei s",
)
PAGE = 4096


@pytest.fixture
def gm(hyde):
    hyde.play(EVENING)
    sql(hyde.path, "VACUUM")  # Leaves one copy of each line in the file.
    return hyde


@pytest.fixture
def long(hyde):
    Path("script.txt").write_text("dice d6\n" * 140)
    hyde("run script.txt")
    return hyde


def flip(path, at, bit=0):
    data = bytearray(path.read_bytes())
    data[at] ^= 1 << bit
    path.write_bytes(data)


def place(path, line, text):
    """Where the last byte of a text lies in the file, within one stored line."""
    return path.read_bytes().index(line) + line.rindex(text) + len(text) - 1


def lines(path, stream="table"):
    query = f"SELECT state FROM entries WHERE originator_id = '{stream}'"
    return [line for (line,) in sql(path, f"{query} ORDER BY originator_version")]


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def root_page(path, table):
    return sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")[0][0]


def assert_damaged(gm):
    assert {use: gm.refused(use).code for use in USES} == dict.fromkeys(USES, "damaged")
    assert not list(Path().glob("out.*"))
    assert not gm("verify")["ok"]


@pytest.mark.parametrize("number", [3, 6])
@pytest.mark.parametrize("text", [b'"who":"ad', b'"at":"2026', b'"rules":3', b'"prev":"'])
@pytest.mark.parametrize("bit", [1, 7])
def test_a_flipped_bit_in_a_line_stops_every_use(gm, number, text, bit):
    flip(gm.path, place(gm.path, lines(gm.path)[number - 1], text), bit)
    assert_damaged(gm)


def test_a_last_line_whose_hash_was_not_kept_must_still_make_sense(gm):
    sql(gm.path, "DROP TABLE tips")
    assert len(gm("log")["entries"]) == 6
    flip(gm.path, place(gm.path, lines(gm.path)[-1], b'"who":"ad'))
    assert_damaged(gm)


def test_a_damaged_first_line_is_not_taken_for_a_newer_game(gm):
    flip(gm.path, gm.path.read_bytes().index(b'"game":"hyde"') + 9)
    assert_damaged(gm)


def test_a_flipped_bit_in_the_last_secret_is_caught(gm):
    flip(gm.path, place(gm.path, lines(gm.path, "screen")[-1], b"brume"))
    for command in ("log --gm", "note suite --secret"):
        assert gm.refused(command).code == "damaged"
    assert gm("verify")["problems"][0]["code"] == "screen"


@pytest.mark.parametrize("text", [b"only grows", b"BEFORE DELETE", b"coalesce", b"topic != "])
@pytest.mark.parametrize("bit", [0, 7])
def test_a_flipped_bit_in_the_schema_stops_every_use(gm, text, bit):
    flip(gm.path, gm.path.read_bytes().index(text) + 1, bit)
    assert_damaged(gm)


def test_a_log_that_lost_its_last_entry_is_damaged(gm):
    sql(gm.path, "DROP TRIGGER no_delete", "DELETE FROM entries WHERE originator_version = 6")
    assert_damaged(gm)


def test_any_flipped_bit_changes_no_answer_or_gets_a_message(gm):
    def answers():
        for use in ("verify", *USES):
            try:
                answer = Gm(gm.path)(use)
            except GreffeError:
                yield None
            else:
                yield None if answer.get("ok") is False else answer

    sound = gm.path.read_bytes()
    expected, random, refused = list(answers()), Random(7), 0
    for at in random.sample([at for at, byte in enumerate(sound) if byte], 120):
        gm.path.write_bytes(sound)
        flip(gm.path, at, random.randrange(8))
        for answer, right in zip(answers(), expected, strict=True):
            if answer is None:
                refused += 1
                break
            assert answer == right, at
    assert 0 < refused < 120


def test_a_flipped_bit_in_a_snapshots_checksum_has_no_effect(long):
    ((checksum,),) = sql(long.path, "SELECT topic FROM snapshots")
    flip(long.path, long.path.read_bytes().index(checksum.encode()), 7)
    assert Campaign(long.path).record("ada m")["entry"] == 143
    assert greffe("ada m", env={"GREFFE_LOCK_TIMEOUT": "1"}).returncode == 0


@pytest.mark.parametrize(("table", "column"), [("snapshots", "topic"), ("tips", "tip")])
@pytest.mark.parametrize("zeroed", [True, False])
def test_play_goes_on_without_a_cache_and_a_backup_is_sound(long, table, column, zeroed):
    if zeroed:
        zero_page(long.path, root_page(long.path, table))
    else:
        sql(long.path, f"ALTER TABLE {table} RENAME COLUMN {column} TO other")
    assert long("ada m")["entry"] == 143
    long("run script.txt")
    assert long("verify")["ok"]
    copy = Gm(long("backup copy.bak")["file"]).play("ada m")
    assert sql(copy.path, "PRAGMA integrity_check") == [("ok",)]
    assert sql(copy.path, f"SELECT count({column}) > 0 FROM {table}") == [(1,)]
    assert copy("verify")["entries"] == 285


def test_a_cache_found_damaged_while_writing_says_how_to_copy_the_log_out(long):
    Path("script.txt").write_text("dice d6\n" * 1400)
    long("run script.txt")
    sql(long.path, "VACUUM")
    ((checksum,),) = sql(long.path, "SELECT topic FROM snapshots WHERE originator_version = 128")
    zero_page(long.path, long.path.read_bytes().index(checksum.encode()) // PAGE + 1)
    Path("back.txt").write_text("ada m\n sheet --at 130")
    assert "no entry is lost" in long.refused("run back.txt").message
    copy = Gm(long("backup copy.bak")["file"])
    copy("run back.txt")
    assert copy("verify")["ok"]


def test_an_unknown_error_of_sqlite_is_not_called_damage():
    with pytest.raises(GreffeError, match="authority") as caught, troubles_worded(Path("x")):
        sqlite3.connect("file://nas/x", uri=True)
    assert caught.value.code == "file"
