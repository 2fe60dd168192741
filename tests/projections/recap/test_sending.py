"""What a GM sends or prints: the story alone, everyone's recap, sheets, and text that survives."""

from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from support.gm import Gm

ADDRESS = "https://example.org/old_mill#the_wheel"


@pytest.fixture
def gm():
    gm = Gm("essai.greffe")
    gm("new essai --game hyde --pregens")
    return gm.play("""
        session start
        note The bell rings
        ada m 9 -c --dice 1,2 --for calm
        note --to ada You smell phenol
        note --secret The vicar lies
    """)


def text_of(path):
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in PdfReader(path).pages)
    return path.read_text("utf-8")


@pytest.mark.parametrize("ending", ["md", "pdf"])
def test_the_story_alone_has_no_dice_or_figures(gm, ending):
    fingerprint = gm("status")["fingerprint"]
    whole, alone = Path(f"whole.{ending}"), Path(f"alone.{ending}")
    gm.play(f"recap -o {whole}\n recap --story -o {alone}")
    assert "The bell rings" in text_of(alone)
    for figure in ("against 9", "Where everyone stands", fingerprint):
        assert figure in text_of(whole)
        assert figure not in text_of(alone)


def test_each_player_gets_a_recap_with_their_whispers_and_nobody_elses(gm):
    files = gm("recap --each -o out/night")["files"]
    readers = [None, "Ada Quinn", "Theo Sutcliffe", "Mei Kowalski", "Crispin Vale"]
    assert [file["for"] for file in files] == readers
    texts = [text_of(Path(file["file"])) for file in files]
    assert ["phenol" in text for text in texts] == [False, True, False, False, False]
    assert not any("vicar" in text for text in texts)


def test_names_that_no_file_could_have_still_get_a_recap_each(gm):
    gm.play('edit ada --name "../Ada?"\n edit theo --name "Ada*"')
    files = [Path(file["file"]) for file in gm("recap --each --format md -o out")["files"]]
    assert len(files) == 5
    assert sorted(Path("out").iterdir()) == sorted(files)


@pytest.mark.parametrize("line", ["--each", "--each --gm -o out", "--each --for ada -o out"])
def test_each_needs_a_folder_and_no_other_reader(gm, line):
    assert gm.refused(f"recap {line}").code == "usage"
    assert not Path("out").exists()


@pytest.mark.parametrize("ending", ["html", "pdf"])
def test_printed_sheets_hold_a_hidden_adversary_only_for_the_gm(gm, ending):
    gm.play('add Voss --npc --secret --rank boss\n mark ada "<b>#lame"')
    shared, own, one = (Path(f"{name}.{ending}") for name in ("shared", "own", "one"))
    gm.play(f"sheet -o {shared}\n sheet --gm -o {own}\n sheet theo -o {one}")
    assert ["Voss" in text_of(path) for path in (shared, own, one)] == [False, True, False]
    assert ["Ada Quinn" in text_of(path) for path in (shared, own, one)] == [True, True, False]
    assert ("&lt;b&gt;#lame" if ending == "html" else "<b>#lame") in text_of(shared)


def test_sheets_are_printed_neither_in_another_format_nor_from_a_script(gm):
    Path("script.txt").write_text("sheet -o sheets.html\n")
    assert gm.refused("sheet -o sheets.md").code == "usage"
    assert "cannot be used here" in gm.refused("run script.txt").message
    assert not list(Path().glob("sheets.*"))


@pytest.mark.parametrize("form", ["md", "discord"])
def test_addresses_wikilinks_and_paragraphs_survive(gm, form):
    gm(
        [
            "note",
            f"See {ADDRESS}, and [[Old Mill]].\n\nThen <b>@everyone</b> ![[x]] [[a]](b) https://example.org/_a_/b",
        ]
    )
    text = gm.text(f"recap --format {form}")
    html = MarkdownIt().render(text)
    assert f"See {ADDRESS}, " in text
    assert f"See {ADDRESS}, " in html
    assert '<a href="https://example.org/_a_/b">' in html
    assert "and [[Old Mill]].\n\nThen" in text
    assert html.count("<a ") == 1
    assert not any(active in text for active in ("<b>", "@everyone", "![[x]]"))


def test_a_pdf_warns_of_a_character_that_no_font_has(gm):
    assert gm.warnings("recap -o plain.pdf") == []
    gm(["note", "A sign that no script has yet: \U000eab12"])
    assert gm.warnings("recap -o boxes.pdf") == ["missing_glyphs"]


def test_the_latest_summary_opens_its_recap_and_is_the_next_ones_previously(gm):
    gm.play("summary A first try\n session end\n session start\n note Dawn")
    assert "## Previously\n\nA first try\n" in gm.text("recap 2")
    latest = gm("summary They fled the orphanage --session 1")["entry"]
    first, second = gm.text("recap 1"), gm.text("recap 2")
    assert first.partition("## ")[2].startswith("In short\n\nThey fled the orphanage\n")
    assert "## Previously\n\nThey fled the orphanage\n" in second
    assert [text.count("They fled") for text in (first, second)] == [1, 1]
    assert "A first try" not in first + second
    assert gm.play(f"retract {latest}").text("recap 1").count("A first try") == 1
    assert gm.players_log().text("recap --all").count("A first try") == 2
