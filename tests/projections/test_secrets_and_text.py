"""Marked secrets and awkward text, through every view and every format."""

import csv
import html
import io
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from support import readers
from support.forgery import sql

AWKWARD = [
    "</script><img src=x onerror=alert(1)> &amp;",
    "*gras* _it_ [lien](http://a.example) `code` ~~non~~ ==jaune== [[wiki]] $x$ | a |",
    "# titre",
    "1. liste",
    "- tiret",
    '#panic("typst") @ref <label> \\',
    "[bold red]rich[/] {0} {name} %s {{ 7*7 }}",
    "=cmd|' /C calc'!A0",
    "@everyone <@123>",
]
ESCAPES = "\x1b[2J\x1b]0;titre\x07\x9b31m\u202e"
CONTROLS = "[\x1b\x07\x9b\u202e]"

RECAPS = [f"recap --all --format {form}" for form in ("md", "html", "pdf", "discord")]
EXPORTS = [f"export --format {form}" for form in ("log", "csv", "sqlite")]


@pytest.fixture(params=["hyde", "dystopie"])
def gm(request):
    gm = request.getfixturevalue(request.param)
    gm.pc, gm.other = (sheet["name"].split()[0] for sheet in gm("sheet")["sheets"][:2])
    scores = "--mental 3 --physique 3 --social 3" if request.param == "hyde" else ""
    if request.param == "hyde":
        gm.play("up ada 6 --why x\n hide ada CANARI_acte\n hide ada CANARI_annulé\n undo")
    gm.play(f"""
        note CANARI_note --secret
        note CANARI_murmure --to {gm.other}
        note MURMURE --to {gm.pc}
        dice d6 --secret --for CANARI_jet
        add CANARI_caché --npc --secret {scores}
        add "Baron CANARI_nom" --npc --secret {scores}
        introduce baron --as Inconnu
        note REGRET
        undo
    """)
    for number, text in enumerate([*AWKWARD, ESCAPES]):
        gm(["add", *scores.split(), "--player", text, "--", f"{text} n{number}"])
        gm(["scene", "--", text])
        gm(["note", f"--quote=n{number}", "--", text])
        gm(["note", "--", text])
        gm(["dice", "2d6", f"--for={text}"])
    gm(["word", "--", AWKWARD[0]])
    return gm


def written(gm, command):
    gm(f"{command} -o out")
    return readers.written(Path("out"))


def test_the_gm_gets_every_secret_that_still_stands(gm):
    for command in [*RECAPS, EXPORTS[2]]:
        text = written(gm, f"{command} --gm").replace("\\", "")
        for secret in ("note", "murmure", "jet", "caché", "nom"):
            assert f"CANARI_{secret}" in text, command
        assert "CANARI_annulé" not in text
    assert all("GM ONLY" in page for page in written(gm, f"{RECAPS[2]} --gm").split("\f"))
    assert "CANARI_jet" in written(gm, f"{EXPORTS[1]} --gm")
    assert "CANARI_caché" in gm.text("sheet canari --gm")
    assert "CANARI_caché" not in gm.text("sheet --at 1 --gm")
    assert gm.refused("export --format log --gm -o out").code == "secret_log"


def test_no_refusal_or_suggestion_names_a_hidden_adversary(gm):
    for command in (
        "sheet canar",
        "enter canari_cache",
        "introduce canarri",
        "edit canari --drop x",
    ):
        assert "CANARI" not in gm.refused(command).message
    assert "CANARI" not in gm.text("edit canari --name CANARI_autre")


def test_what_happens_behind_the_screen_leaves_no_trace_on_the_table(gm):
    before = gm("status")
    for command in (
        "note a --secret",
        "amend note b --secret",
        "edit canari --retire",
        *["undo"] * 3,
    ):
        assert gm(command)["entry"] is None
    assert gm("status") == before


def test_users_text_stays_text_in_every_format(gm):
    for form in ("md", "discord"):
        page = MarkdownIt("js-default", {"html": True}).render(
            written(gm, f"recap --format {form}")
        )
        assert not re.search("<(img|script|a|s|table|ol)[ >]|@everyone|<@", page)
        shown = html.unescape(page).replace("\u200b", "")
        assert all(f"{text}\n" in shown or f"{text}</p>" in shown for text in AWKWARD)
    page = written(gm, "recap --format html")
    assert (page.count("</script>"), page.count("<img")) == (3, 0)
    assert all(text in html.unescape(page) for text in AWKWARD)
    printed = "".join(written(gm, "recap --format pdf").split())
    assert all("".join(text.split()) in printed for text in AWKWARD)
    assert all(text in gm.text("log") for text in AWKWARD)
    for command in RECAPS + EXPORTS[1:2]:
        assert not re.search(CONTROLS, written(gm, command))
    for view in ("log", "status", "sheet", "search titre"):
        assert not re.search(CONTROLS, gm.text(view))


def test_the_rolls_open_in_a_spreadsheet_with_their_accents_and_no_formula(gm):
    gm('dice d6 --for "l\'épée; à deux mains" 4,')
    for gm.language, delimiter in (("en", ","), ("fr", ";")):
        text = written(gm, "export --format csv")
        assert text.startswith("\ufeffentry")
        rows = list(csv.DictReader(io.StringIO(text[1:]), delimiter=delimiter))
        assert (rows[-1]["label"], rows[-1]["total"]) == ("l'épée; à deux mains", "4")
        assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_the_database_has_sound_keys_and_full_text_search(gm):
    gm.play("note « Elle tire l'épée de Jean-Luc, le cœur serré »\n export -o out.db")
    assert sql("out.db", "PRAGMA foreign_key_check") == []
    assert len(sql("out.db", "SELECT * FROM pragma_foreign_key_list('rolls')")) == 4
    assert len(sql("out.db", "SELECT * FROM entries_fts WHERE entries_fts MATCH 'epee coeur'")) == 1
    for query in ("epee", "l'épée", "Jean-Luc", "COEUR", "cœur serre", '"épée', "epe*"):
        assert len(gm(["search", query])["entries"]) == 1
    assert gm(["search", "( NEAR"])["entries"] == gm(["search", "*"])["entries"] == []


@pytest.mark.parametrize("command", ["hide CANARI", "hide CANARI ada", "note --to CANARI mei"])
def test_a_secret_typed_where_a_name_belongs_is_not_repeated(hyde, command):
    assert "CANARI" not in hyde.refused(command).message


def test_an_edit_that_could_mean_a_hidden_adversary_is_not_made_in_public(dystopie):
    dystopie.play('add "Comte Orlok" --npc --secret\n add "Comte Fosco" --npc')
    assert "Orlok" not in dystopie.refused("edit comte --implant Crocs").message
    dystopie("introduce orlok --as Inconnu")
    assert dystopie("sheet orlok --gm")["name"] == "Inconnu"
    assert dystopie.refused("recap --for inconnu").code == "adversary"
