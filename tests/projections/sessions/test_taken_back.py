"""What is undone, replaced or retracted loses its words everywhere but in the GM's own record."""

import pytest

from support.forgery import sql
from support.readers import everything, views

T = "--mental 2 --physique 2 --social 3"

MISTAKES = [
    ("hyde", f"add Voss --npc --secret {T}\n introduce voss\n ada p --vs voss\n undo\n undo"),
    ("hyde", f"add Voss {T}\n word w\n voss m\n dispute 5 non\n undo\n undo"),
    ("hyde", "edit ada --name Voss\n voss m\n joker voss --die 1\n undo\n undo\n undo"),
    ("hyde", "mark ada Voss\n ada m\n undo\n amend mark ada trempée"),
    ("hyde", "scene Voss\n ada m\n undo\n undo"),
    ("hyde", "up ada --why Voss\n undo"),
    ("hyde", "ada m --for Voss\n note ensuite\n amend ada m --for autre"),
    ("hyde", "note Voss\n session end\n session start\n retract 3"),
    ("dystopie", "add Voss --npc\n fight kade voss\n attack kade voss agi\n undo\n undo\n undo"),
]
# A roll's line is never withheld, and it hashes the name of each talent or drug that it counted.
ROLLED_WITH = [
    ("hyde", "edit ada --talent Voss\n ada m -u voss\n undo\n undo"),
    ("dystopie", "define drug Voss --extra 1\n dose kade voss\n kade agi\n undo\n undo\n undo"),
]


@pytest.mark.parametrize(("game", "script"), MISTAKES + ROLLED_WITH)
def test_words_taken_back_show_in_the_gms_record_and_nowhere_else(request, game, script):
    gm = request.getfixturevalue(game).play(script)
    pc = gm("sheet")["sheets"][0]["name"].split()[0]
    for _verb, line in views(gm, pc, "vos"):
        is_hashed = (game, script) in ROLLED_WITH and line.startswith("export --format log")
        if "pdf" not in line and not is_hashed:
            assert "voss" not in everything(gm, line).lower(), line
    assert "Voss" in gm.text("log --gm")
    gm("export -o out.db")
    assert sql("out.db", "PRAGMA foreign_key_check") == []


def test_the_dice_of_a_roll_taken_back_stay_everywhere(hyde):
    hyde.play("dice d1000 777, --for Voss\n undo")
    for line in ("replay", "recap", "recap --format html", "export --format csv -o out"):
        assert "777" in everything(hyde, line)


@pytest.mark.parametrize("command", [f"add Voss --npc {T}", "mark ada Voss", "scene Voss"])
def test_a_correction_and_the_export_have_nothing_to_warn_of(hyde, command):
    assert hyde.play(command).warnings("undo") == []
    assert hyde.warnings("export -o table.jsonl") == []
    assert b"Voss" not in hyde.players_log().path.read_bytes()


def test_the_page_shows_nothing_of_a_sheet_that_was_taken_back(hyde):
    hyde.play("add X --npc --open --mental 77 --physique 1 --social 1\n undo")
    hyde.play("edit ada --social 88\n undo")
    page = hyde.text("recap --format html")
    assert ("Mental 77" in page, "Social 88" in page) == (False, False)
