"""The GM's notebook: numbers, reveals, changes, and who learns what."""

import re

import pytest

from greffe.cli.terminal.prompt.secret_lines import may_hold_a_secret
from greffe.domain.screen.secrets import SecretNoted
from greffe.replays.actions.action import Action
from greffe.replays.application.roles import GM, Seat
from greffe.replays.application.service import Application
from greffe.replays.storage.screen_log import ScreenLog

SCORES = "--mental 3 --physique 3 --social 3"


@pytest.fixture(params=["hyde", "dystopie"])
def gm(request):
    return request.getfixturevalue(request.param)


def notebook(gm, options="", key="text"):
    return {note["id"]: note[key] for note in gm(f"notes --gm {options}")["notes"]}


class Unnumbered(Action):
    """A secret note as 1.0 stored it."""

    def submit(self, recorder):
        return recorder.conceal(SecretNoted("old", 1))


def test_numbers_follow_the_order_written_across_sessions(gm):
    gm.play("note a --secret\n session end\n session start\n note b --secret")
    assert gm("note c --secret --session 1")["id"] == "S3"
    assert list(notebook(gm).items()) == [("S1", "a"), ("S2", "b"), ("S3", "c")]


def test_a_number_is_kept_by_an_amendment_and_never_used_again(gm):
    gm.play("note a --secret\n note b --secret\n undo")
    assert gm("amend note A --secret")["id"] == "S1"
    gm.play("note c --secret\n retract S3\n note d --secret")
    assert notebook(gm) == {"S1": "A", "S4": "d"}


def test_notes_stored_without_a_number_are_counted(gm):
    with Application(gm.path) as application:
        for _ in range(2):
            application.record(GM, Unnumbered())
    assert gm("amend note older --secret")["id"] == "S2"
    assert gm("note new --secret")["id"] == "S3"
    gm("reword S1 oldest")
    assert notebook(gm) == {"S1": "oldest", "S2": "older", "S3": "new"}


def test_writing_a_note_does_not_read_the_earlier_ones(gm, monkeypatch):
    sealed_sheets = {1, 2} if gm("status")["game"] == "dystopie" else set()
    gm.play("note a --secret\n" * 10)
    read, entry = set(), ScreenLog.entry
    monkeypatch.setattr(ScreenLog, "entry", lambda log, n: read.add(n) or entry(log, n))
    assert gm.text("note butler --secret").strip() == "S11  Recorded behind the screen."
    assert len(read - sealed_sheets) == 2


def test_undo_takes_back_a_rewording_and_a_retraction(gm):
    gm.play("note cat --secret\n session end\n session start\n reword s1 dog")
    assert "dog" in gm.text("recap 1 --gm")
    assert notebook(gm.play("retract S1")) == {}
    assert notebook(gm.play("undo")) == {"S1": "dog"}
    assert notebook(gm.play("undo")) == {"S1": "cat"}


def test_a_roll_can_be_amended_after_a_change_to_the_notebook(gm):
    gm.play("note a --secret\n dice d6\n reword S1 b\n retract S1")
    assert gm("amend dice d6+1")["roll"]["total"] > 1


@pytest.mark.parametrize(
    ("sequel", "revealed"),
    [
        ("", True),
        ("undo", False),
        ("retract {first}", False),
        ("retract {first}\n undo", True),
        ("amend note other", True),
        ("amend note other\n undo", True),
        ("amend note other\n retract {second}", False),
        ("undo\n reveal S1", True),
    ],
)
def test_a_secret_is_revealed_for_as_long_as_its_public_note_stands(gm, sequel, revealed):
    first = gm.play("note cat --secret")("reveal S1")["entry"]
    gm.play(sequel.format(first=first, second=first + 1))
    assert notebook(gm, key="revealed") == {"S1": revealed}
    assert gm("verify")["ok"]


def test_a_reveal_publishes_the_present_words_and_nothing_else(hyde):
    hyde.play("note cat --to mei --about theo --scene Cellar\n send S1\n reword S1 dog\n reveal S1")
    assert "dog" in hyde.players_log().text("recap")
    line = hyde.path.with_name("table.jsonl").read_text().splitlines()[-1]
    assert not any(word in line for word in ("cat", "Cellar", "S1"))


def test_only_a_note_that_is_still_secret_can_be_revealed_or_changed(gm):
    gm.play("note a --secret\n note b --secret\n retract S2\n note c --secret\n reveal S1")
    for command in ("reveal {}", "reword {} x", "retract {}"):
        codes = [gm.refused(command.format(note)).code for note in ("S1", "S2", "S9", "S0")]
        assert codes == ["already_revealed", *["no_such_note"] * 3]
    assert gm.refused("amend reveal S3").code == "another_kind"


def test_a_character_named_like_a_note_keeps_their_reveal(hyde):
    hyde.play("edit ada --name S1\n up S1 6 --why x\n hide S1 act\n note clue --secret")
    assert hyde.play("reveal S1").sheet("S1")["revealed_acts"] == ["act"]
    assert notebook(hyde.play("reveal S01"), key="revealed") == {"S1": True}


def test_a_note_follows_its_hidden_adversary_to_the_table(hyde):
    hyde.play(f"add Voss --npc --secret {SCORES}\n note a --secret --about voss")
    assert notebook(hyde.play("note b --secret --about mei"), "--about voss") == {"S1": "a"}
    hyde.play("introduce voss --as Stranger")
    hyde.play("note c --secret --about stranger\n note d --secret --about voss")
    for name in ("voss", "stranger"):
        assert list(notebook(hyde, f"--about {name}")) == ["S1", "S3", "S4"]


def test_a_note_outlives_whom_it_is_about(hyde):
    hyde.play(f"add Voss --npc --secret {SCORES}\n note a --secret --about voss")
    hyde.play("note b --to mei --about mei\n edit voss --retire\n edit mei --retire")
    hyde.play("session end\n session start")
    assert notebook(hyde, "--about voss", "about") == {"S1": "Voss"}
    assert notebook(hyde, "--about mei", "to") == {"S2": ["Mei Kowalski"]}


def test_someone_forgotten_goes_by_one_name_in_all_their_notes(hyde):
    hyde.play("note a --to mei\n edit mei --name Lin\n note b --to lin\n edit lin --retire")
    hyde.play("session end\n session start")
    assert notebook(hyde, key="to") == {"S1": ["Lin"], "S2": ["Lin"]}


@pytest.mark.parametrize(
    "command",
    [
        "note x --about butler",
        "note x --scene butler",
        "note x --secret --about butler",
        "note x --secret --about vos",
        "note x --to mei --to butler",
        "note butler --to mei --to mei",
        "notes --gm --about butler",
        "notes",
        "reword butler",
        "retract butler",
    ],
)
def test_a_refusal_repeats_no_secret(hyde, command):
    hyde.play(f"add Voss --npc --secret {SCORES}\n add Vosper --npc --secret {SCORES}")
    message = hyde.refused(command).message.lower()
    assert "butler" not in message
    assert "vos" not in message


def test_a_listener_learns_neither_the_number_nor_who_else_heard(hyde):
    hyde.play("note phenol --to mei --to theo --about ada --scene Cellar\n send S1")
    recap = hyde.text("recap --for theo")
    assert set(re.findall(r"Whispered to [\w ]*\w", recap)) == {"Whispered to Theo Sutcliffe"}
    with Application(hyde.path) as application:
        notes = application.view(Seat(hyde.sheet("theo")["id"])).notes()
    seen = str(notes.keys()) + str(notes.lines())
    assert "phenol" in seen
    assert not any(word in seen for word in ("S1", "Mei", "Ada", "Cellar"))


def test_a_prepared_scene_shows_to_the_gm_while_it_is_on(gm):
    gm('note trapdoor --secret --scene "Le Réfectoire"')
    assert "trapdoor" not in gm.text("status --gm") + gm.text('scene "le refectoire"')
    assert gm("status --gm")["advice"][0] == "S1 · trapdoor"
    assert "trapdoor" not in gm.text("status") + gm.play("scene Yard").text("status --gm")


@pytest.mark.parametrize(
    ("line", "wiped"),
    [
        ("reword S3 butler", True),
        ("rewrod s3 butler", True),
        ('amend reformuler S3 "butler"', True),
        ("notes --gm --about butler", True),
        ("carnet", True),
        ("reword 12 door", False),
        ("word banana", False),
        ("note door", False),
    ],
)
def test_the_prompt_wipes_the_notebooks_lines(line, wiped):
    assert may_hold_a_secret(line, ()) is wiped
