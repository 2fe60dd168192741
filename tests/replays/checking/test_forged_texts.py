"""Prose is outside the fingerprint, yet a kept one vouches for every text that stands."""

import json
from hashlib import sha256

import pytest

from support.forgery import tamper
from support.gm import Gm

PROSE = b',"prose":'
# The entries whose own line holds a text that stands, each in another way.
LIVE = {
    "note": 3,
    "title": 4,
    "label": 5,
    "call": 6,
    "dispute": 8,
    "verdict": 9,
    "description": 10,
    "reason": 11,
    "rewording": 13,
    "undo's reason": 15,
    "label kept by an amendment": 16,
    "note kept by two amendments": 18,
    "title kept by an amendment": 21,
    "note that an undo brought back": 23,
    "words of which the rewording was undone": 26,
    "rewording of a label that an amendment kept": 31,
}


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    gm = Gm.new(tmp_path_factory.mktemp("texts") / "gm.greffe", "hyde --pregens")
    return gm.play("""
        session start
        note Rain
        scene Cellar
        roll ada m 9 --for Listen
        call mei s 9 --for Charm
        answer mei
        dispute 5 Unfair
        verdict 5 upheld Fair
        add Voss --npc --about Tall
        up theo 1 --why Cold
        note Misspelt
        reword 12 Spelt
        note Slip
        undo --why Oops
        roll theo p 9 --for Climb
        amend roll theo p 7
        note Hello --quote ada
        amend note Hello --quote mei
        amend note Hello --quote theo
        scene Roof
        amend scene Roof --with ada
        note Back
        undo 23
        undo 24
        note First
        reword 26 Second
        undo
        dice 1d6 --for Weather
        amend dice 1d6+1
        reword 30 Fog
        session end
    """)


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


class Copy:
    """The players' log as lines to change, and the fingerprint that a player kept."""

    def __init__(self, gm, path):
        self.lines = dict(enumerate(gm.players_log().path.read_bytes().splitlines(), 1))
        self.kept, self.log = gm("status")["fingerprint"], Gm(path)

    def prose(self, number):
        return json.loads(self.lines[number]).get("prose", [])

    def put(self, number, prose):
        hashed = self.lines[number].rpartition(PROSE)[0] or self.lines[number][:-1]
        self.lines[number] = hashed + (PROSE + compact(prose) if prose else b"") + b"}"

    def withhold(self, number):
        self.put(number, [])
        entry = json.loads(line := self.lines[number])
        claims = {"entry": number, "session": 1, "kind": entry["command"]["type"]}
        if "amends" in entry:
            claims |= {"amends": entry["amends"], "back_to": entry["events"][0]["back_to"]}
        self.lines[number] = compact(claims | {"withheld": sha256(line).hexdigest()})

    def problems(self):
        self.log.path.write_bytes(b"\n".join(self.lines.values()) + b"\n")
        found = self.log(f"verify --fingerprint {self.kept}")["problems"]
        return [(problem["entry"], problem["code"]) for problem in found]


@pytest.fixture
def copy(evening, tmp_path):
    return Copy(evening, tmp_path / "forged.jsonl")


def test_the_true_copy_verifies_and_has_only_the_texts_that_stand(copy):
    assert {number for number in copy.lines if copy.prose(number)} == set(LIVE.values())
    for number in LIVE.values():
        copy.put(number, copy.prose(number))
    assert copy.problems() == []


@pytest.mark.parametrize("number", LIVE.values(), ids=LIVE)
def test_a_live_text_cannot_be_altered_dropped_or_swapped(copy, number):
    (true,) = copy.prose(number)
    (other,) = copy.prose(3 if number != 3 else 4)
    for forged, code in (
        ([true | {"text": "Forged"}], "bad_text"),
        ([true | {"salt": other["salt"]}], "bad_text"),
        ([other], "bad_text"),
        ([true, other], "bad_text"),
        ([], "missing_text"),
    ):
        copy.put(number, forged)
        assert copy.problems() == [(number, code)]


def test_no_text_can_be_added_to_a_line_that_has_none(copy):
    for number in (2, 7, 12, 14, 17, 32):
        copy.put(number, [{"salt": "0" * 32, "text": "Forged"}])
        assert copy.problems() == [(number, "bad_text")]
        copy.put(number, [])


def test_a_text_cannot_move_to_the_amendment_that_keeps_it(copy):
    copy.put(17, copy.prose(16))
    copy.put(16, [])
    assert copy.problems() == [(17, "bad_text")]


def test_no_letter_can_move_from_a_text_into_its_salt(copy):
    (true,) = copy.prose(3)
    copy.put(3, [{"salt": true["salt"] + b"R".hex(), "text": "ain"}])
    assert copy.problems() == [(3, "unreadable")]


@pytest.mark.parametrize(("numbers", "blamed"), [([18], 20), ([18, 19], 20), ([21], 22)])
def test_a_voided_line_cannot_be_withheld_with_a_text_that_its_amendment_keeps(
    copy, numbers, blamed
):
    for number in numbers:
        copy.withhold(number)
    assert copy.problems() == [(blamed, "missing_text")]


@pytest.mark.parametrize("number", [3, 4, 6, 10, 13, 15, 20, 23, 26, 31])
def test_a_line_that_stands_cannot_be_withheld(copy, number):
    copy.withhold(number)
    assert copy.problems()


@pytest.mark.parametrize("number", [3, 7, 32])
@pytest.mark.parametrize(
    "after",
    [b',"by":"ada"', b',"events":[]', b',"at":"2020-01-01T00:00:00Z"', b',"prose":[]', b',"x":1'],
)
def test_nothing_can_be_smuggled_after_the_prose(copy, number, after):
    line = copy.lines[number][:-1]
    copy.lines[number] = (line if PROSE in line else line + PROSE + b"[]") + after + b"}"
    assert copy.problems()


@pytest.mark.parametrize("inside", [b'"by":"ada",', b'"text":"Forged",'])
def test_nothing_can_be_smuggled_inside_the_prose(copy, inside):
    copy.lines[3] = copy.lines[3].replace(PROSE + b"[{", PROSE + b"[{" + inside)
    assert [entry for entry, _code in copy.problems()] == [3]


def test_a_text_cannot_be_given_twice(copy):
    copy.put(3, copy.prose(3) * 2)
    assert copy.problems() == [(3, "bad_text")]


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("replace(CAST(state AS TEXT), 'Rain', 'Ruin')", "bad_text"),
        ("json_remove(CAST(state AS TEXT), '$.prose')", "missing_text"),
    ],
)
def test_a_damaged_text_in_the_gms_file_is_reported_as_damage(hyde, line, code, undone):
    hyde.play("note Rain\n" + "undo\n" * undone + "note Later")
    where = "originator_id = 'table' AND originator_version = 3"
    tamper(hyde.path, f"UPDATE entries SET state = CAST({line} AS BLOB) WHERE {where}")
    assert [(p["entry"], p["code"]) for p in hyde("verify")["problems"]] == [(3, code)]
    for reading in ("log", "log --gm", "recap", "export -o table.jsonl"):
        assert hyde.refused(reading).code == "damaged"
