"""The players' log as it is served: with all withheld that may be."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from greffe.replays.errors import GreffeError
from greffe.replays.storage.history import History
from support.gm import Gm
from support.seats import log_lines, send

GOLDEN = Path(__file__).parents[2] / "golden"
MOVES = (
    *("note x", "mark ada m{n}", "up theo --why y", "scene s{n}", "ada m", "dice d6", "word w"),
    *("undo", "undo", "undo {n}", "retract {n}", "reword {n} z", "strike {n}"),
    *("amend note y", "amend {n} note z", "amend {n} scene t", "amend {n} mark ada k"),
    *("session end", "session start"),
)


def served(gm):
    path = gm.path.with_name("served.jsonl")
    path.write_bytes(b"".join(log_lines(gm)))
    return Gm(path)


def withheld(gm):
    return [line["entry"] for line in map(json.loads, log_lines(gm)) if "withheld" in line]


def prose(gm):
    lines = map(json.loads, log_lines(gm))
    return [(line["entry"], words["text"]) for line in lines for words in line.get("prose", ())]


@pytest.mark.parametrize(
    ("script", "hidden", "left"),
    [
        ("note x\n undo", [], []),
        ("note x\n retract 3\n undo", [], [(3, "x")]),
        ("note x\n session end\n session start\n retract 3", [], []),
        ("note x\n strike 3", [], []),
        ("scene a\n ada m\n amend 3 scene b", [], [(5, "b")]),
        ("mark ada x\n amend mark ada y\n undo 4", [4], []),
        ("ada m --for x\n undo", [], []),
        ("note x\n reword 3 y", [], [(4, "y")]),
    ],
)
def test_what_is_taken_back_loses_its_prose_or_for_a_name_its_line(hyde, script, hidden, left):
    assert (withheld(hyde.play(script)), prose(hyde)) == (hidden, left)


@pytest.mark.parametrize("seed", range(20))
def test_the_whole_verifies_and_each_tail_is_part_of_it(hyde, seed):
    chance, head = Random(seed), 2
    for _move in range(50):
        with suppress(GreffeError):
            head = hyde(chance.choice(MOVES).format(n=head - chance.randrange(3)))["entry"]
    whole, log = log_lines(hyde), served(hyde)
    report = log(f"verify --fingerprint {hyde('status')['fingerprint']}")
    assert (report["problems"], report["covers_from"]) == ([], 1)
    for after in range(len(whole) + 2):
        assert log_lines(hyde, after) == whole[after:]
    for after in range(0, len(whole), 7):
        assert log_lines(log, after) == whole[after:]


def test_an_exported_log_is_served_as_its_campaign_is(hyde):
    log = hyde.play("mark ada x\n undo\n note y\n strike 5\n note z").players_log()
    assert (withheld(log), prose(log)) == ([3], [(7, "z")])
    assert log_lines(log) == log_lines(hyde)


@pytest.mark.parametrize(("game", "retracted"), [("hyde", 99), ("dystopie", 77)])
def test_a_line_of_version_1_is_withheld_whole_while_it_is_taken_back(game, retracted):
    gm = Gm(shutil.copy(GOLDEN / f"{game}.greffe", "."))
    entries = gm("log")["entries"]
    note = next(e["entry"] for e in entries if e["command"]["type"] == "note" and not e["voided"])
    assert withheld(gm.play(f"retract {note}")) == [note, retracted]
    assert served(gm)("verify")["ok"]
    assert withheld(gm.play("undo")) == [retracted]


def test_a_tail_reads_no_earlier_correction(hyde, monkeypatch):
    hyde.play("note x\n undo\n" * 10)
    read, decoded = [], History.decoded
    monkeypatch.setattr(History, "decoded", lambda *a: read.append(a[2]) or decoded(*a))
    assert len(log_lines(hyde, 20)) == 2
    assert set(read) == {21, 22}


def test_an_audit_gives_a_seats_nonce_and_claims_only_its_link(hyde):
    send(hyde, "ada", "ada m", "ab" * 16)
    sent, typed = hyde("audit 3"), hyde.play("ada m")("audit 4")
    assert (sent["by"], sent["proof"]["nonce"]) == ("ada", "ab" * 16)
    assert (typed["by"], typed["proof"]["nonce"]) == (None, None)
    assert "ab" * 16 in hyde.text("audit 3")
    assert sent["claims"][0].startswith("Sent through this seat's link: Ada Quinn.")
    assert not any("seat" in claim or "nonce" in claim for claim in typed["claims"])
