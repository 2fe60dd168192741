import re
import shutil
import unicodedata
from base64 import b64encode
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from greffe.replays.importing import delivery, documents, folders
from support.gm import Gm
from support.pictures import drawn, saved
from support.scenario import SCENARIO, written

COUNTS = ("scenes", "clues", "pictures", "adversaries")


def notes(gm):
    return [(note["scene"], note["kind"], note["text"]) for note in gm("notes --gm")["notes"]]


def foes(gm):
    return [sheet["name"] for sheet in gm("sheet --gm")["sheets"] if sheet["npc"]]


def counts(answer):
    return [answer[key] for key in COUNTS]


def imported(gm, text, name="essai.md"):
    (path := gm.path.with_name(name)).write_text(text, encoding="utf-8")
    return gm(["import", str(path)])


def test_each_part_of_a_scenario_becomes_what_the_manual_says(hyde, tmp_path):
    answer = hyde(["import", str(written(tmp_path / "s"))])

    assert counts(answer) == [2, 3, 2, 4]
    assert notes(hyde) == [
        (None, "note", "tags: [brouillon]"),
        ("La jetée", "note", "Le gardien ment. Voir ses raisons."),
        ("La jetée", "aloud", "La mer est **noire**."),
        ("La jetée", "picture", ""),
        ("La jetée", "clue", "Une botte flotte"),
        ("La jetée", "note", "celle du gardien"),
        ("La jetée", "clue", "La lampe est froide\n- Depuis mardi"),
        ("La jetée", "note", "Il paie les naufrageurs"),
        ("La lanterne", "aloud", "Cent douze marches."),
        ("La lanterne", "picture", ""),
        ("La lanterne", "clue", "Le registre est déchiré"),
        ("La lanterne", "note", "La rampe cède."),
        (None, "note", "Plus tard"),
    ]
    assert foes(hyde) == ["Maître Orsini", "Naufrageur 1", "Naufrageur 2", "Naufrageur 3"]
    assert hyde("notes --gm --about orsini")["notes"][0]["title"] == "Son secret"


def test_an_import_is_secret_and_one_command_for_undo(hyde, tmp_path):
    hyde("note Avant --secret")
    before = hyde("status")
    told = hyde.text(["import", str(written(tmp_path / "s"))])

    assert hyde("status") == before
    assert not re.search("jetée|Orsini|phare", told)
    hyde("undo")
    assert (notes(hyde), foes(hyde)) == ([(None, "clue", "Avant")], [])
    hyde("undo")
    assert notes(hyde) == []
    assert counts(hyde("import s/phare.md")) == [2, 3, 2, 4]
    assert hyde("verify")["ok"]


def test_a_dry_run_counts_and_writes_nothing(hyde, tmp_path):
    path, before = written(tmp_path / "s"), hyde.path.read_bytes()

    assert counts(hyde(["import", str(path), "--dry-run"])) == [2, 3, 2, 4]
    assert hyde.path.read_bytes() == before


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no-break space": lambda text: text.replace("## ", "##\u00a0").encode(),
    "no last line end": lambda text: text.strip().encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_scenario_is_the_same_however_it_was_saved(hyde, tmp_path, saving):
    hyde(["import", str(path := written(tmp_path / "s"))])
    before = hyde.path.read_bytes()
    path.write_bytes(SAVINGS[saving](SCENARIO))

    assert hyde(["import", str(path)])["warnings"] == []
    assert hyde.path.read_bytes() == before


def test_a_folder_a_zip_and_loose_files_give_the_same(hyde, tmp_path):
    hyde(["import", str(written(tmp_path / "s"))])
    before = hyde.path.read_bytes()
    shutil.make_archive(tmp_path / "z", "zip", tmp_path, "s")
    shutil.copytree(tmp_path / "s" / "images", tmp_path / "flat")
    shutil.copy(tmp_path / "s" / "phare.md", tmp_path / "flat")

    for source in ("s", "z.zip", "flat"):
        assert hyde(["import", source])["warnings"] == []
    assert hyde.path.read_bytes() == before


def test_importing_again_brings_it_up_to_date_and_leaves_what_players_have(hyde, tmp_path):
    path = written(tmp_path / "s")
    hyde.play("""
        import s/phare.md
        reveal S5
        introduce orsini
        reword S9 "Cent treize marches."
        retract S12
    """)
    changed = SCENARIO.replace("Une botte flotte", "Une botte flotte encore")
    changed = changed.replace("est déchiré", "a brûlé").replace("| 3 | 3 | 4 |", "| 5 | 5 | 5 |")
    path.write_text(changed.replace("| 3 | 2 | 3 | 1 |", "| 2 | 2 | 3 | 2 |"), encoding="utf-8")

    assert counts(hyde("import s/phare.md")) == [0, 1, 0, 2]
    texts = [text for _scene, _kind, text in notes(hyde)]
    assert [text for text in texts if re.search("botte|registre|marches|rampe", text)] == [
        "Une botte flotte",
        "Cent treize marches.",
        "Le registre a brûlé",
    ]
    assert foes(hyde) == ["Maître Orsini", "Naufrageur 1", "Naufrageur 2"]
    assert hyde("sheet orsini --gm")["mental"] == 3
    before = hyde.path.read_bytes()
    hyde("import s/phare.md")
    assert hyde.path.read_bytes() == before


def test_pictures_that_are_left_at_home_the_second_time_stay(hyde, tmp_path):
    hyde(["import", str(written(tmp_path / "s"))])
    before = notes(hyde)
    shutil.rmtree(tmp_path / "s" / "images")

    assert hyde.warnings("import s/phare.md") == ["missing_picture"] * 2
    assert notes(hyde) == before


def test_a_picture_that_is_found_later_left_no_note_and_costs_none(hyde, tmp_path):
    imported(hyde, "## Cave\n\n![](plan.jpg)")
    assert notes(hyde) == []
    saved(tmp_path / "plan.jpg")

    assert hyde("import essai.md")["removed"] == 0
    assert notes(hyde) == [("Cave", "picture", "")]


@pytest.mark.parametrize(
    ("game", "table", "hint"),
    [
        ("hyde", "Nom;Physique;Santé\nBrandt;Force 4;12", "for Dystopie, but"),
        ("dystopie", "Nom;Mental;Physique;Social\nVoss;3;2;4", "for Hyde 1888, but"),
        ("hyde", "Nom;Rang\nVoss;amiral", None),
    ],
)
def test_a_refused_table_that_reads_as_another_games_says_so(request, game, table, hint):
    gm = request.getfixturevalue(game)
    gm.path.with_name("foes.csv").write_text(table, encoding="utf-8")

    message = gm.refused("import foes.csv").message
    assert hint in message if hint else "looks like" not in message


def test_scenes_of_one_title_stay_apart(hyde):
    imported(hyde, "# Un\n## Rue\n- a\n## Rue\n- b", "un.md")
    imported(hyde, "# Deux\n## Rue\n- c", "deux.md")
    imported(hyde, "# Un\n## Rue\n- a\n## Rue\n- b", "un.md")

    assert notes(hyde) == [("Rue", "clue", "a"), ("Rue 2", "clue", "b"), ("Rue 3", "clue", "c")]


def test_each_file_of_a_vault_opens_a_scene_in_the_order_of_its_number(hyde, tmp_path):
    (vault := tmp_path / "coffre").mkdir()
    for name, text in {"10 Fin": "- z", "2 Milieu": "- y", "1": "# Début\n- x"}.items():
        (vault / f"{name}.md").write_text(text, encoding="utf-8")

    hyde("import coffre")
    assert [scene for scene, _kind, _text in notes(hyde)] == ["Début", "2 Milieu", "10 Fin"]


def test_a_picture_inside_the_file_is_taken_as_google_docs_exports_it(hyde):
    data = b64encode(drawn(size=(400, 300), form="PNG")).decode()
    imported(hyde, f"## **Cave**\n\n![][image1]\n\n[image1]: <data:image/png;base64,{data}>")

    assert notes(hyde) == [("Cave", "picture", "")]


def test_no_word_is_dropped(hyde):
    text = (
        "avant\n\n# titre\n\n<b>brut</b>\n\n```\ncode ![x](y.png)\n```\n\n[cle]: https://a.example\n\n"
        "| de | effet |\n|--|--|\n| six | pluie |\n\n# autre\n## vide\n## suite\n- [lien](https://b.example)"
    )
    imported(hyde, text)

    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", hyde.text("notes --gm")))


@pytest.mark.parametrize("target", ["../dehors.jpg", "ABSOLUTE", "lien.jpg", "https://a.example/x"])
def test_no_path_leaves_the_folder_and_nothing_is_fetched(hyde, tmp_path, target):
    outside = saved(tmp_path / "dehors.jpg")
    path = written(tmp_path / "s", f"## Cave\n![]({target.replace('ABSOLUTE', str(outside))})")
    (tmp_path / "s" / "lien.jpg").symlink_to(outside)

    answer = hyde(["import", str(path)])
    assert answer["pictures"] == 0
    assert "phare.md, line 2" in answer["warnings"][0]["message"]


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("| Tom | trois | 2 | 2 |", "“Mental”"),
        ("| Tom | 200 | 2 | 2 |", "99"),
        ("| Tom | 2 | | |", "all three"),
        ("| Tom | 2 | 2 | 2 | 9 |", "more cells"),
        ("| | 2 | 2 | 2 |", "no name"),
    ],
)
def test_a_bad_value_is_refused_with_its_line(hyde, tmp_path, row, told):
    table = f"## Rue\n- a\n\n| Nom | Mental | Physique | Social |\n|-|-|-|-|\n{row}"
    (tmp_path / "s.md").write_text(table, encoding="utf-8")

    message = hyde.refused("import s.md").message
    assert "s.md, line 6" in message
    assert told in message


def test_a_picture_that_cannot_be_read_is_refused_with_its_line(hyde, tmp_path):
    path = written(tmp_path / "s")
    (tmp_path / "s" / "images" / "lanterne.png").write_bytes(drawn(form="PNG")[:60])

    assert re.search(
        r"line 28:\nlanterne.png: .* damaged", hyde.refused(["import", str(path)]).message
    )


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.md", "a.csv", "a.zip", "a.jpg"])
def test_another_kind_of_file_is_told_what_to_be(hyde, tmp_path, name):
    with ZipFile(tmp_path / name, "w") as archive:
        archive.writestr("word/document.xml", "<w/>")

    assert "Save a document as Markdown" in hyde.refused(["import", name]).message


def test_what_is_past_a_limit_is_refused(hyde, tmp_path, monkeypatch):
    with ZipFile(tmp_path / "big.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("a.md", "a " * delivery.MOST_TEXT_BYTES)
    (tmp_path / "many.md").write_text("- a\n" * (documents.MOST_PIECES + 1))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "big.zip").read_bytes()[:500])

    assert "4 MB" in hyde.refused("import big.zip").message
    assert "5,000" in hyde.refused("import many.md").message
    assert "damaged" in hyde.refused("import cut.zip").message
    monkeypatch.setattr(folders, "MOST_UNPACKED_BYTES", 1000)
    assert "2 GB" in hyde.refused("import big.zip").message


CSV = """\
Nom;Nombre;Physique;Compétences;Vélocité;Santé;Armes;Description;Secret
Rask;;Force 4, Agilité : 3;Tir=7;3;12;Canon 5, tir, Agilité/Tir, AK-47 (3);Chef;Payé
Vigile;2;Force 2;;1,0;6;;;
;;;;;;;;
"""


@pytest.mark.parametrize(
    "saving",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"sep=;\n{text}".replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace(";", "\t").encode("utf-16"),
        lambda text: "\n".join(f'"{r}"'.replace(";", '","') for r in text.splitlines()).encode(),
    ],
)
def test_a_spreadsheet_gives_the_same_adversaries_however_it_was_saved(tmp_path, saving):
    gm = Gm.new(tmp_path / "d.greffe", "dystopie")
    (tmp_path / "pnj.csv").write_bytes(saving(CSV))

    assert counts(gm("import pnj.csv")) == [0, 0, 0, 3]
    assert foes(gm) == ["Rask", "Vigile 1", "Vigile 2"]
    rask = gm("sheet rask --gm")
    assert (rask["weapons"], rask["health"], rask["about"]) == (
        {"Canon": 5, "AK-47": 3},
        12,
        "Chef",
    )
    assert notes(gm) == [(None, "note", "Payé")]


@pytest.mark.parametrize("row", ["Total;3;;;4;18;;;", ";;;;;;;;À équilibrer", "```"])
def test_a_row_under_the_table_is_a_note_and_no_adversary(dystopie, row):
    answer = imported(dystopie, CSV + row, "pnj.csv")

    assert answer["adversaries"] == 3
    assert notes(dystopie)[-1][1:] == ("note", " ".join(row.replace(";", " ").split()))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("a\n" * 100_001, "100,000 lines"),
        (f"{'> ' * 15}a\n\n" * 5_000, r"line 909\d:\n.*too many"),
        ("- " + "<!--" * 900_000, r"line 1:\n.*20000"),
        ("![](a.png)\n" * 90_000, r"line 5001:\n.*5,000"),
    ],
    ids=range(4),
)
def test_a_text_that_would_take_minutes_is_refused_where_it_passes_a_limit(hyde, text, told):
    hyde.path.with_name("s.md").write_text(text)

    assert re.search(told, hyde.refused("import s.md").message)


def test_scores_with_no_comma_between_them_are_refused_with_their_row(dystopie, tmp_path):
    (tmp_path / "pnj.csv").write_text("Name,Skills\n\nRask,Tir 7 Bagarre 6\n")

    assert "pnj.csv, row 3" in dystopie.refused("import pnj.csv").message


def test_another_campaign_gives_its_adversaries_and_its_catalogue(dystopie, hyde, tmp_path):
    saved(tmp_path / "voss.jpg")
    dystopie.play("""
        add Voss --npc --secret --physical Force=5 --portrait voss.jpg
        introduce voss --as Inconnu
        define drug Flash --extra 1 --recovery 1 --scenes 2 --addiction 3
        edit drone --retire
        session end
        session start
    """)
    new = Gm.new(tmp_path / "new.greffe", "dystopie")

    assert counts(new("import dystopie.greffe")) == [0, 0, 0, 3]
    assert foes(new) == ["Milicien", "Drone", "Voss"]
    assert new("sheet voss --gm")["portrait"]
    assert "Flash" not in new.text("catalogue")
    new("reveal S1")
    assert "Flash" in new.text("catalogue")
    assert new("verify")["ok"]
    assert hyde.refused("import dystopie.greffe").code == "other_game"
