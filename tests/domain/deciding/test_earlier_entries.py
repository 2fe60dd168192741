"""Correcting an entry that others have followed."""

import re

import pytest

from greffe.replays.storage.history import History
from simulation import simulate
from support.gm import Gm

T = "--mental 2 --physique 2 --social 3"


def test_a_joker_takes_back_the_rise_of_the_test_as_it_was_corrected(hyde):
    hyde.play("rules rises-stack yes\n ada m -c -b -3 1,2\n theo p 5,5\n undo 3\n joker ada 1")
    assert hyde.sheet("ada")["gauge"] == 5


def test_a_character_whose_addition_is_amended_keeps_all_that_they_did(hyde):
    hyde.play(
        f"add Anne {T}\n anne p 5,6 --for grimper\n note salut --quote anne\n note psst --to anne"
    )
    hyde(f"amend 3 add Nell {T} --trigger peur")
    text = hyde.text("recap --for nell")
    assert "Anne" not in text
    assert all(part in text for part in ("**Nell** · grimper", "— Nell", "Whispered to Nell"))


def test_an_amended_introduction_keeps_its_real_name_behind_the_screen(hyde):
    hyde.play(f"add Voss --npc --secret {T}\n introduce voss\n ada p --vs voss")
    hyde("amend 3 introduce voss --as Inconnu")
    assert hyde("sheet inconnu --gm")["real_name"] == "Voss"
    assert "Voss" not in hyde.text("recap --format html")
    assert "Voss" not in hyde.play("strike 3").players_log().path.read_text()


@pytest.mark.parametrize(
    ("game", "script", "correction", "why", "instead"),
    [
        ("hyde", "up ada --why a\n up ada 5 --why b", "undo 3", "transform", "undo 4, then this"),
        ("hyde", "edit ada --mental 4\n ada m 9 2,3", "undo 3", "outcome", "undo 4"),
        (
            "hyde",
            "edit ada --trade x\n ada m -u x",
            "amend 3 edit ada --talent x",
            "other dice",
            "undo 4",
        ),
        ("hyde", "edit ada --talent x\n edit ada --social 1", "undo 3", "same sheet", "undo 4"),
        ("hyde", f"add Nell {T}\n note x --quote nell", "undo 3", "quotes", "undo 4"),
        (
            "hyde",
            "ada m -c 1,2\n joker ada 6",
            "undo 3",
            "made no test",
            "undo 4, then this",
        ),
        (
            "dystopie",
            "wound kade 5\n wound kade 3",
            "amend 7 wound kade 1",
            "bring down",
            "heal Kade 4 --fixes 7",
        ),
    ],
)
def test_a_refusal_names_the_entry_in_the_way_why_and_a_way_out(
    request, game, script, correction, why, instead
):
    gm = request.getfixturevalue(game).play(script)
    message = gm.refused(correction).message
    assert message.startswith(f"Entry {gm('status')['entries']} is in the way")
    assert why in message
    assert f"This would work: {instead}" in message


@pytest.mark.parametrize(
    ("script", "correction", "code", "instead"),
    [
        ("up ada --why x\n session end", "undo 3", "nothing_to_correct", "note TEXT --after 3"),
        (
            "up ada --why x\n dice d6 --secret\n reveal 4",
            "undo 3",
            "nothing_to_correct",
            "--fixes 3",
        ),
        ("note x\n session end", "undo 3", "nothing_to_correct", "strike 3"),
        ("word w", "undo 3", "never_corrected", "note"),
        ("note x\n undo", "undo 4", "never_corrected", "reword 4"),
        ("ada m\n amend ada s", "amend 3 ada p", "entry_voided", "amend 4"),
        ("ada m\n up ada --why x", "amend ada p", "another_kind", "amend 3"),
        ("ada m\n up ada --why x", "amend 3 scene x", "another_kind", "undo 3"),
        ("note x", "amend 2 scene x", "nothing_to_correct", "reword 2"),
    ],
)
def test_what_is_out_of_reach_gets_a_command_that_works(hyde, script, correction, code, instead):
    error = hyde.play(script).refused(correction)
    assert error.code == code
    assert instead in error.message.partition("This would work")[2]


def test_an_undo_by_number_can_be_undone_and_never_leaves_two_versions(hyde):
    hyde.play("up ada --why a\n amend up ada 2 --why b\n undo 4\n amend 3 up ada 3 --why c")
    assert "taken the same place" in hyde.refused("undo 5").message
    assert [hyde.play("undo").gauges()[0] for _undo in range(4)] == [3, 4, 3, 2]


def test_a_late_defence_decides_the_attack_again_with_its_dice(dystopie):
    dystopie.play("attack kade nyx agi tir -w pist 1,2,9\n wound nyx 1")
    assert dystopie.refused("defend kade agi --against 7").code == "not_attacked"
    result = dystopie("defend nyx agi 1,1 --against 7")
    assert (
        result["decided_again"][0]["roll"] | {"dice": [1, 2, 9], "outcome": "failure"}
        == result["decided_again"][0]["roll"]
    )
    assert dystopie.sheet("nyx")["damage"] == 1
    audit = dystopie("audit 7")
    assert (audit["roll"]["damage"], audit["corrected"]["roll"]["damage"]) == (4, 0)
    assert "**miss**" in dystopie.text("recap")
    assert dystopie.play("undo 9").sheet("nyx")["damage"] == 5


def test_the_recap_tells_a_correction_in_its_place_and_the_log_as_it_stood(hyde):
    hyde.play("ada m 9 -c 2,3 --for calme\n note entre\n up ada 2 --why rire\n scene Cave")
    hyde.play("amend 3 ada m 9 -c -b 1 --for calme\n note avant --after 2")
    text = hyde.text("recap")
    places = [text.index(part) for part in ("avant", "partial", "entre", "2 → 4", "Cave")]
    assert places == sorted(places)
    assert [entry["entry"] for entry in hyde("why ada")["entries"]] == [5]
    assert "Haine 3 → 5" in hyde.text("log")
    assert [entry["entry"] for entry in hyde("log")["entries"] if entry["corrected"]] == [5]
    assert all(f"Haine {move}" in hyde.text("audit 5") for move in ("3 → 5", "2 → 4"))


def test_a_fix_is_shown_beside_its_entry_and_is_no_story(hyde):
    hyde.play("up ada 2 --why cris\n note suite\n session end\n session start\n up ada --fixes 3")
    first = hyde.text("recap 1")
    assert first.index("Cris") < first.index("A later correction") < first.index("suite")
    assert "→" not in hyde.text("recap 2")
    assert "later correction" not in hyde.play("undo").text("recap 1")
    assert hyde.refused("up ada --fixes 99").code == "no_such_entry"


@pytest.mark.parametrize(
    "command",
    [
        "note FAUTE",
        "scene FAUTE\n ada m --for x",
        "scenario FAUTE",
        "chapter end FAUTE",
        "ada m -c 1,2 --for FAUTE\n joker ada 2",
        "up ada --why FAUTE",
        "resist ada FAUTE",
        "dice d6 --for FAUTE",
        "dispute 2 FAUTE",
    ],
)
@pytest.mark.parametrize("later", ["", "session end\n session start"])
def test_a_rewording_changes_the_words_wherever_they_are_told(hyde, command, later):
    hyde.play(f"{command}\n {later}\n reword 3 PIRE\n reword 3 Mieux")
    views = ("recap --all", "recap --all --format html", "replay 1", "status", "search faute")
    for view in (*views, "log", "audit 3"):
        assert not {"FAUTE", "PIRE"} & set(re.findall("[A-Z]+", hyde.text(view))), view
    assert "Mieux" in hyde.text("recap 1 --format html")
    assert not re.search(b"FAUTE|PIRE", hyde.players_log().path.read_bytes())
    assert {"FAUTE", "PIRE"} <= set(re.findall("[A-Z]+", hyde.text("log --gm")))
    assert "PIRE" in hyde.play("undo").text("replay 1")
    assert hyde.players_log()("verify")["ok"]


def test_a_sessions_title_is_reworded_everywhere_and_only_words_can_be(hyde):
    hyde.play("reword 2 Souper\n leave mei\n note x\n undo")
    assert hyde("sessions")["sessions"][0]["title"] == "Souper"
    assert all("Session 1 · Souper" in hyde.text(view) for view in ("status", "recap"))
    assert [hyde.refused(f"reword {n} x").code for n in (1, 4, 5)] == [
        "no_words",
        "no_words",
        "entry_voided",
    ]


def test_a_note_goes_after_an_entry_of_a_past_session(hyde):
    hyde.play("note un\n note trois\n session end\n session start\n note dos --after 3")
    hyde.play("amend note deux --after 3\n strike 7")
    for gm in (hyde, hyde.players_log()):
        assert "un\n\ndeux\n\ntrois" in gm.text("recap 1")


def test_a_correction_reads_its_session_and_not_the_campaign(tmp_path, monkeypatch):
    counts, decode = [], History.decoded
    for sessions in (2, 8):
        simulate(tmp_path / f"{sessions}.greffe", "hyde", sessions)
        gm = Gm(tmp_path / f"{sessions}.greffe").play("session end\n session start")
        entry = gm("up ada --why x")["entry"]
        gm.play("theo p\n" * 10)
        read = []
        with monkeypatch.context() as patch:
            patch.setattr(History, "decoded", lambda *a, read=read: read.append(a[2]) or decode(*a))
            gm(f"undo {entry}")
        assert min(set(read) - {1}) >= entry - 1  # The first has the id that seals bind.
        counts.append(len(read))
    assert counts[0] == counts[1]


def test_a_correction_tells_only_what_it_changes(hyde):
    hyde.play("up ada --why a\n up theo --why b\n up ada --why c\n up theo --why d")
    for undone, changed in ((3, [5]), (4, [6]), (7, [5])):
        assert [step["entry"] for step in hyde(f"undo {undone}")["decided_again"]] == changed


def test_no_fix_is_offered_twice_and_a_forgotten_secret_is_undone(hyde):
    hyde.play("up ada 2 --why a\n dice d6 --secret\n reveal 4\n down ada --fixes 3\n note x")
    assert "--fixes" not in hyde.refused("undo 3").message
    assert "undo 7, then" in hyde.refused("amend note x --secret").message
