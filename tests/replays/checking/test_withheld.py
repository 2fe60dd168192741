"""Struck entries, and what a withheld line can and cannot hide."""

import shutil
from pathlib import Path

import pytest

from support.forgery import entries_of, event, retell, rewrite, withheld
from support.gm import Gm
from support.readers import everything, views

GOLDEN = Path(__file__).parents[2] / "golden"
T = "--mental 2 --physique 2 --social 3"


@pytest.mark.parametrize(
    ("script", "struck"),
    [
        ("note REGRET\n ada m", 3),
        ("note REGRET\n session end\n session start", 3),
        ('note "un REGRET"\n amend note "REGRET bis"\n retract 4', 4),
        ("note x\n session end\n session start\n reword 3 REGRET", 3),
        ("note x\n reword 3 REGRET", 4),
        ("up ada --why REGRET\n ada m -c 1,2\n undo 3", 3),
        ("up ada --why x\n up ada --why REGRET\n undo 3\n undo 4", 4),
        (f"add REGRET {T}\n regret m\n edit regret --social 1\n undo\n undo\n undo", 3),
        ("scene REGRET\n ada m\n note x\n amend 3 scene Cave", 3),
        ("ada m --for REGRET\n undo", 3),
        ("mark ada REGRET\n ada m\n unmark ada regret\n undo\n undo 3", 3),
    ],
)
def test_a_word_once_struck_is_in_no_byte_that_a_player_gets(hyde, script, struck):
    log = hyde.play(f"{script}\n strike {struck}").players_log()
    assert log(f"verify --fingerprint {hyde('status')['fingerprint']}")["covers_from"] == 1
    lines = [line for _verb, line in views(hyde, "ada", "regre") if "pdf" not in line]
    lines += [f"sheet --at {n}" for n in range(3, hyde("status")["entries"])]
    for gm in (hyde, log):
        for line in [*lines, 'audit 4 --instead "ada m"']:
            assert "regret" not in everything(gm, line).lower(), line
    assert "REGRET" in hyde.text("log --gm")


def test_a_voided_roll_does_not_tell_the_name_that_a_struck_edit_gave_it(hyde):
    hyde.play("edit ada --talent Poison\n ada m -u poison\n undo\n undo")
    assert hyde.warnings("strike 3") == []
    assert "Poison" not in hyde.text("log")


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("ada m", "still_stands"),
        ("word w", "never_withheld"),
        ("dispute 2 x", "never_withheld"),
        ("dice d6 --secret", "still_stands"),
        ("mark ada x", "still_stands"),
        ("note x\n strike 3", "struck"),
    ],
)
def test_what_cannot_be_struck(hyde, script, code):
    assert hyde.play(script).refused("strike 3").code == code


@pytest.mark.parametrize(
    "script",
    [
        "mark ada x\n undo 3",
        "mark ada x\n amend mark ada y",
        "ada m\n undo 3",
        "dice d6 --secret\n undo 3",
    ],
)
def test_nothing_brings_a_struck_entry_back(hyde, script):
    hyde.play(f"{script}\n strike 3")
    assert [hyde.refused(undo).code for undo in ("undo", "undo 4")] == ["struck"] * 2


def test_undo_passes_over_a_strike_and_its_note(hyde):
    assert hyde.play("up ada --why x\n note y\n strike 4\n undo").gauges()[0] == 2


def test_a_strike_leaves_the_lines_that_players_get_as_they_were(hyde):
    before = hyde.play("note REGRET\n undo").players_log().path.read_bytes()
    assert b"REGRET" not in before
    assert hyde.play("strike 3").players_log().path.read_bytes().startswith(before)


@pytest.mark.parametrize(("game", "retracted"), [("hyde", 99), ("dystopie", 77)])
def test_a_fingerprint_of_version_1_covers_only_what_follows_a_withheld_line(game, retracted):
    gm = Gm(shutil.copy(GOLDEN / f"{game}.greffe", "."))
    entries = gm("log")["entries"]
    log = gm.play("dice 2d6\n note x").players_log()
    for entry in entries[::9]:
        first = 1 if entry["entry"] < retracted else retracted + 1
        assert log(f"verify --fingerprint {entry['fingerprint']}")["covers_from"] == first
    note = next(e["entry"] for e in entries if e["command"]["type"] == "note" and not e["voided"])
    assert gm.warnings(f"strike {note}") == []
    log = gm.players_log()
    covered = [
        log(f"verify --fingerprint {kept['fingerprint']}")["covers_from"]
        for kept in (entries[note - 2], entries[note - 1], entries[-1], gm("status"))
    ]
    assert covered == [1, note + 1, retracted + 1, 1]
    assert f"nothing before entry {retracted + 1}" in log.text(
        f"verify --fingerprint {entries[-1]['fingerprint']}"
    )


EVENING = """
    note avant
    mark ada erreur
    ada m -c 1,2
    theo p
    dispute 6 non
    up ada --why vivant
    undo 4
    strike 4
    note fin
    session end
"""
NOTE, STRUCK, DECLARED, DRAWN, DISPUTE, UP, UNDO, STRIKE, LAST_NOTE = range(3, 12)


@pytest.fixture
def forged(hyde):
    """The problem that verify finds, against the kept fingerprint, once the lines are changed."""
    log = hyde.play(EVENING).players_log()
    kept = log("status")["fingerprint"]

    def problem(change, *, rechain, options=f"--fingerprint {kept}"):
        entries = [None, *entries_of(hyde.players_log().path)]
        change(entries)
        rewrite(log.path, entries[1:], rechain=rechain)
        problems = log(f"verify {options}")["problems"]
        return (problems[0]["entry"], problems[0]["code"]) if problems else None

    assert problem(lambda entries: None, rechain=True) is None
    return problem


@pytest.mark.parametrize("number", [NOTE, UP, LAST_NOTE, DRAWN, DISPUTE, UNDO, STRIKE])
@pytest.mark.parametrize("claims", [{}, {"kind": "note"}])
def test_a_withheld_line_hides_no_live_entry_roll_or_dispute(forged, number, claims):
    def hide(entries):
        entries[number] = withheld(entries[number]) | claims

    assert forged(hide, rechain=False)
    assert forged(hide, rechain=True)


def test_a_withheld_line_cannot_claim_to_replace_another(forged):
    def hide(entries):
        entries[NOTE] = withheld(entries[NOTE])
        entries[STRUCK] |= {"kind": "note", "amends": NOTE, "back_to": NOTE - 1}

    assert forged(hide, rechain=False) == (DECLARED, "bad_trail")


def test_a_withheld_line_hides_no_rewrite_before_it(forged):
    def other_note(entries):
        retell(entries[NOTE], "autre")

    assert forged(other_note, rechain=False) == (DECLARED, "bad_trail")
    assert forged(other_note, rechain=True)[1] == "fingerprint"


def gauge_step(entries):
    move = {
        "type": "hyde.gauge_moved",
        "who": "ada",
        "cause": "ruling",
        "by": 1,
        "before": 3,
        "after": 7,
    }
    entries[UNDO]["again"][-1]["events"] = [move]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (gauge_step, (UNDO, "bad_events")),
        (lambda e: e[UNDO]["again"].pop(), (UNDO, "bad_events")),
        (lambda e: e[UNDO]["again"].reverse(), (UNDO, "bad_events")),
        (lambda e: e[UNDO]["events"][0].update(back_to=2), (UNDO, "bad_events")),
        (lambda e: e[LAST_NOTE].update(again=[{"entry": UP}]), (LAST_NOTE, "bad_events")),
        (lambda e: event(e[DRAWN], "dice.thrown")["faces"].append(1), (DRAWN, "bad_faces")),
        (lambda e: event(e[DRAWN], "hyde.tested").update(dice=[7, 7]), (DRAWN, "bad_events")),
        (lambda e: event(e[DECLARED], "hyde.tested").update(outcome="success"), (UNDO, "refused")),
        (
            lambda e: e[UP]["events"].append({"type": "dice.word_given", "word": "x"}),
            (UP, "bad_events"),
        ),
        (lambda e: e[UP]["events"][0].update(why="autre"), (UNDO, "refused")),
        (lambda e: e[STRIKE]["command"].update(also=[UP]), (STRIKE, "refused")),
        (
            lambda e: [e[UP].pop(k) for k in ("trail", "salt")] + [e[UP].update(rules=1)],
            (UP, "older"),
        ),
    ],
)
def test_a_correction_slips_in_no_change_even_with_the_chain_rebuilt(forged, change, problem):
    assert forged(change, rechain=True, options="") == problem


def test_an_attack_that_a_late_defence_changed_verifies_across_a_withheld_line(dystopie):
    dystopie.play("mark nyx x\n attack kade nyx agi tir 1,9,9\n defend nyx agi 1,1 --against 8")
    dystopie.play("amend 8 attack kade nyx agi tir --for y\n undo 9\n undo 7\n strike 7")
    assert dystopie.players_log()("verify")["problems"] == []


def test_the_amendment_of_a_withheld_amendment_verifies(hyde):
    hyde.play("scene a\n up ada --why x\n amend 3 scene b\n amend scene c\n strike 5")
    assert hyde.players_log()("verify")["problems"] == []


def test_a_name_that_an_amendment_replaced_leaves_the_log_and_its_roll_stays(dystopie):
    dystopie.play("add Orlov --npc --physical Poigne=3\n attack orlov kade poigne")
    log = dystopie.play("amend 7 add Masque --npc --physical Poigne=3\n strike 7").players_log()
    assert log("verify")["problems"] == []
    assert b"Orlov" not in log.path.read_bytes()
    assert log("audit 8")["roll"]["dice"] == dystopie("audit 8 --gm")["roll"]["dice"]


def test_striking_a_rewording_says_that_the_first_words_are_back(hyde):
    assert hyde.play("note AVANT").warnings("reword 3 APRÈS") == []
    assert hyde.warnings("strike 4") == ["counts_again"]
    assert [
        line["prose"][0]["text"] for line in entries_of(hyde.players_log().path) if "prose" in line
    ] == ["AVANT"]
