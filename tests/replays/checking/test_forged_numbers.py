"""No number but the sealed one can be used, and an opened sheet shows what was held back."""

import json
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from greffe.domain.basics.values import Value
from greffe.domain.campaign import sealed_sheets
from greffe.domain.character import Character, Seals, Sheet
from greffe.domain.dystopie import wounds
from greffe.domain.dystopie.sheet import DystopieSheet
from greffe.domain.hyde.game import Hyde
from greffe.domain.hyde.sheet import HydeSheet
from greffe.domain.log.events import Opened
from greffe.replays.recording.sealing import Sealer

VOSS = "add Voss --npc --mental 3 --physique 3 --social 3"
BRANDT = "add Brandt --npc --physical Force=2 --skill Lutte=4 --armour 2 --health 5"


def problems(copy, kept=""):
    found = copy(f"verify --fingerprint {kept}" if kept else "verify")["problems"]
    return [(problem["entry"], problem["code"]) for problem in found]


def verdicts(gm):
    """The players' copy and the GM's own file must agree."""
    found = problems(gm.players_log(), gm("status")["fingerprint"])
    assert problems(gm) == found
    return found


@contextmanager
def doctored(*changes):
    """A GM's own greffe, changed so as to cheat. The chain that it writes is sound."""
    with ExitStack() as stack:
        for change in changes:
            stack.enter_context(patch.object(*change))
        yield


def unchecked():
    return sealed_sheets, "_record", lambda decision, opened: decision.record(opened)


@pytest.mark.parametrize(
    ("true", "forged"),
    [('"json":"9"', '"json":"7"'), ('"target":9', '"target":7'), ('"defence"', '"mental"')],
)
@pytest.mark.parametrize("later", ["", "note Later"])
def test_a_used_number_cannot_be_changed_in_the_players_log(hyde, true, forged, later):
    hyde.play(f"{VOSS}\nada m --vs voss --dice 3,3\n{later}")
    log, kept = hyde.players_log(), hyde("status")["fingerprint"]
    lines = log.path.read_text().splitlines(keepends=True)
    assert true in lines[3]
    lines[3] = lines[3].replace(true, forged)
    log.path.write_text("".join(lines))
    assert problems(log, kept) == [(4, "bad_events" if "target" in true else "bad_value")]


@pytest.mark.parametrize("lie", ["number", "new seal", "another's", "replaced"])
def test_the_gm_cannot_use_a_number_other_than_the_sealed_one(hyde, lie):
    hyde.play(f"{VOSS}\nadd Thug --npc --mental 1 --physique 1 --social 1\nedit voss --mental 4")
    campaign = hyde("log")["entries"][0]["command"]["campaign"]

    def lying(decision, character, seal):
        true, seven = decision.supply(character.sealing.entry, seal), Value("defence", "", "7")
        if true.value.field != "defence":
            return true
        if lie == "number":
            return Opened(true.who, seven, true.salt, seal)
        if lie == "new seal":
            return Opened.of(campaign, true.who, seven, true.salt)
        entry = 4 if lie == "another's" else 3
        (seals,) = decision.past.entry(entry).command.seals
        other = decision.supply(entry, seals.fixed["defence"])
        return Opened(true.who, other.value, other.salt, other.seal)

    def known(character, field):
        return next(v.held for v in character.sealing.opened.values() if v.field == field)

    with doctored((sealed_sheets, "_supplied", lying), unchecked(), (Character, "known", known)):
        assert hyde("ada m --vs voss --dice 3,3")["roll"]["target"] != 10
    assert verdicts(hyde) == [(6, "bad_value")]


def test_a_sealed_number_cannot_be_taken_for_a_blank(dystopie):
    dystopie(BRANDT)
    with doctored((sealed_sheets, "read", lambda *_: None)):
        assert (
            dystopie("attack kade brandt agi tir -w pistolet --dice 1,9,9")["roll"]["damage"] == 3
        )
    assert verdicts(dystopie) == [(8, "bad_value")]


def as_it_was_sealed(_sealer, edit, character):
    """An honest greffe would seal anew what does not add up, and players would see an edit."""
    fixed, since = character.sealing.fixed, character.sealing.since
    seals = Seals(fixed, tuple(seal for seal in since if seal not in fixed.values()))
    return replace(edit, sheet=character.sheet.face, seals=seals)


def caught_once_opened(gm, who, *changes):
    """Players cannot tell while the sheet is sealed."""
    assert problems(gm.players_log()) == []
    with doctored((Sealer, "_edited", as_it_was_sealed), *changes):
        assert "character.edited" not in str(gm(f"edit {who} --open")["events"])
    return verdicts(gm)


def test_an_adversary_who_stood_past_their_health_is_caught(dystopie):
    dystopie.play(f"{BRANDT}\nwound brandt 4")
    with doctored((wounds, "check_fall", lambda *_: None)):
        dystopie.play("wound brandt 1\nheal brandt")
    assert caught_once_opened(dystopie, "brandt") == [(9, "bad_value")]


def test_a_defence_that_is_not_the_sum_of_its_parts_is_caught(hyde):
    with doctored((HydeSheet, "defence", 14)):
        hyde(VOSS)
    assert hyde("ada m --vs voss")["roll"]["target"] == 14
    assert caught_once_opened(hyde, "voss", unchecked()) == [(5, "bad_value")]


@pytest.mark.parametrize(
    "second",
    [Value("skills", "Lutte", "9"), Value("skills", "LUTTE", "9"), Value("armour", "spare", "9")],
)
def test_a_value_that_was_sealed_twice_is_caught(dystopie, second):
    twice = property(lambda sheet: [*Sheet.values.fget(sheet), second])
    with doctored((DystopieSheet, "values", twice)):
        dystopie(BRANDT)
    assert [entry for entry, _code in caught_once_opened(dystopie, "brandt", unchecked())] == [8]


def test_worn_gear_that_was_passed_over_is_caught(hyde):
    hyde.play(f"{VOSS} --gear Cape=1,mental=-1\nwear voss cape --visible")
    with doctored((sealed_sheets, "read_item", lambda *_: None)):
        hyde("edit voss --gear Cape=1,mental=-3")
    assert hyde("voss m --dice 3,3")["roll"]["total"] == 9
    assert caught_once_opened(hyde, "voss") == [(5, "bad_value")]


def test_a_trade_that_was_passed_over_is_caught(hyde):
    """It would have given advantage, where the talent of the same name gives none."""
    lenient = (Hyde, "review_sheet", lambda _game, _sheet: [])
    true_read = sealed_sheets.read_if

    def read_if(decision, who, field, matters):
        return field != "trade" and true_read(decision, who, field, matters)

    also_a_trade = property(
        lambda sheet: [
            Value("trade", "", json.dumps("Surgeon")) if value.field == "trade" else value
            for value in Sheet.values.fget(sheet)
        ]
    )
    with doctored((HydeSheet, "values", also_a_trade)):
        hyde(f"{VOSS} --talent Surgeon=1")
    with doctored((sealed_sheets, "read_if", read_if), lenient):
        assert len(hyde("voss m -u surgeon")["roll"]["dice"]) == 2
    assert [entry for entry, _code in caught_once_opened(hyde, "voss", lenient)] == [4]
