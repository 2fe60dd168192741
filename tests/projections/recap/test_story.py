import re

import pytest

from simulation import simulate
from support.gm import Gm

GUARDS = "add Garde --npc --rank sbire --count 3\n"
GARDENER = 'add "Le Jardinier" --npc --rank champion\n'


def story(gm, which="", language="en"):
    gm.language = language
    return gm.text(f"recap {which} --story").replace("\u00a0", " ")


def paragraph(text, holding):
    (found,) = (block for block in text.split("\n\n") if holding in block)
    return found


@pytest.mark.parametrize(
    ("again", "free"),
    [
        ("theo p 9 --for fence", True),
        ("theo p 7", True),
        ("theo p 9 --for fence --dice 6,6", True),
        ("theo p 11 --for fence --dice 2,1", False),
        ("theo p 9 --for fence --adv --dice 1,2,6", False),
        ("mei p 9\n theo s 9 --for cook", False),
        ("theo p 9 --for cook", True),
    ],
)
def test_only_the_same_test_with_new_dice_is_a_free_reroll(hyde, again, free):
    hyde.play(f"theo p 9 --for fence --dice 1,2\n undo\n {again}")
    assert ("free reroll" in hyde.text("recap")) is free
    assert (hyde("audit 3")["rerolled_as"] is not None) is free


def test_an_attack_typed_again_with_its_own_dice_is_no_reroll(dystopie):
    dystopie.play("attack kade drone agi tir --dice 1,2,9\n undo")
    dystopie("attack kade drone agi tir --weapon pistolet --dice 1,2,9")
    assert "free reroll" not in dystopie.text("recap")


@pytest.mark.parametrize(
    ("dice", "die", "told"),
    [("1,4", 6, "thanks to a Joker"), ("2,3", 2, "despite a Joker"), ("5,6", 5, "did not help")],
)
def test_a_roll_and_its_joker_are_one_telling(hyde, dice, die, told):
    hyde.play(f"ada p 10 --for climb --dice {dice}\n note Rain.\n joker ada --dice {die}")
    text = story(hyde)
    assert told in paragraph(text, "Climb")
    assert text.count("Joker") == 1
    assert text.index("Climb") < text.index("Rain.")


def test_a_joker_is_not_told_as_the_cause_of_a_transformation_that_came_first(hyde):
    hyde.play("up ada 5 rage\n ada m 9 --charged --dice 1,2\n joker ada --dice 6")
    assert re.search("(fails|falls short).*becomes Hyde.*with a Joker", story(hyde), re.DOTALL)


def test_a_call_to_all_is_told_once_though_someone_declines(hyde):
    hyde.play("call all s 9\n answer theo --dice 5,5\n decline mei\n answer crispin --dice 5,5")
    assert story(hyde).count("The GM calls for") == 1


def test_a_gauge_is_never_told_ahead_of_a_move_that_came_first(hyde):
    hyde.play("ada p 9 --for climb --dice 3,3\n up ada 1 Tom weeps\n joker ada --dice 6")
    assert re.findall(r"Haine \w+ to (\d)", story(hyde)) == ["3", "5"]


@pytest.mark.parametrize("meanwhile", ["note Rain.", "session end\n session start"])
def test_an_overturned_roll_is_flagged_and_told_with_its_dispute(hyde, meanwhile):
    hyde.play(f"ada m 9 --dice 3,3\n {meanwhile}\n dispute 3 cocked --by Zoé")
    hyde("verdict 3 overturned granted")
    told = paragraph(story(hyde, 1), "Cocked")
    assert re.match(r"\*\*Overturned\*\*.*Ada Quinn.*Zoé objects.*GM agrees: “Granted", told)
    assert re.search("cocked.*overturned: granted", hyde.text("recap 1").split("## Disputes")[1])


def test_an_amended_roll_keeps_its_place_and_its_dispute(hyde):
    hyde.play("ada m 12 --for read --dice 4,4\n note Rain.\n dispute 3 steep")
    text = story(hyde.play("amend 3 ada m 7 --for read"))
    assert re.search("first say “failure”.*Steep.*corrected.*succeeds", paragraph(text, "Read"))
    assert text.index("Read") < text.index("Rain.")
    assert re.search("DD 12.*\n.*Corrected in entry 6: full success.*DD 7", hyde.text("recap"))


def test_a_fix_is_told_beside_its_entry_and_by_its_amount(hyde):
    hyde.play("ada m 9 --for read --dice 4,4\n note Rain.\n up ada 1 forgot --fixes 3")
    assert re.search("Read.*adds 1 point of Haine for Ada Quinn.*Rain", story(hyde), re.DOTALL)


def test_a_mark_that_lapses_is_not_told(hyde):
    text = story(hyde.play("mark ada dazed --scenes 1\n scene Attic\n note Dust."))
    assert text.count("dazed") == 1


def test_a_scene_cut_from_at_once_is_not_said_to_be_over_or_come_back_to(hyde):
    text = story(hyde.play("scene Hall\n cut Cellar --with ada\n note One.\n cut Hall\n note Two."))
    assert "Meanwhile" in text
    assert not re.search("After|Back to", text)


def test_whoever_played_is_in_the_recap_though_since_retired(hyde):
    hyde.play("mei m 9\n session end\n edit mei --retire\n session start")
    text = hyde.text("recap 1")
    assert "Mei Kowalski" in paragraph(text, "Hyde 1888")
    assert "- **Mei Kowalski**" in text
    assert "Mei Kowalski" not in paragraph(hyde.text("recap 2"), "Hyde 1888")
    assert "For Mei Kowalski only" in hyde.text("recap --all --for mei")


@pytest.mark.parametrize(
    ("script", "english", "french"),
    [
        (f"{GUARDS} enter garde1\n enter garde2\n enter garde3", "Garde 1, 2 and 3 ", "1, 2 et 3 "),
        (
            "add Garde --npc --rank sbire --count 6\n enter garde",
            "Garde 1 and five more of that kind",
            "Garde 1 et cinq de ses semblables",
        ),
        (f"{GARDENER} ada p jardinier --combat", "ight", "contre Le Jardinier"),
        (
            "counter ada balles +6\n counter ada balles -1",
            "up by 5 for Ada",
            "augmente de 5 pour Ada",
        ),
        (
            f"{GUARDS} mark garde1 mort\n mark garde3 mort",
            "Garde 1 and Garde 3: mort.",
            "3 : mort.",
        ),
        (
            "ada m 11 --dice 3,3\n theo m 11 --dice 3,3",
            "Ada Quinn and Theo Sutcliffe fail.",
            "Ada Quinn et Theo Sutcliffe échouent.",
        ),
        (
            f"{GARDENER} ada p jardinier --dice 6,6\n ada s jardinier --dice 3,3",
            "Ada Quinn succeeds in 1 of 2 tries",
            "Ada Quinn réussit 1 fois sur 2",
        ),
        (
            "up ada 1 blood\n up theo 2 blood",
            "Blood. The gauge rises for Ada Quinn (3/8) and Theo Sutcliffe (4/8).",
            "monte chez Ada Quinn (3/8) et Theo Sutcliffe (4/8).",
        ),
        (
            "counter ada XP +2\n counter theo XP +2",
            "The count of XP goes up by 2 for Ada Quinn and Theo Sutcliffe.",
            "augmente de 2 pour Ada Quinn et Theo Sutcliffe.",
        ),
        ("edit mei --trigger amour\n up mei 2 Tom", "Amour rises to 4", "jauge d'Amour monte à 4"),
        ("call ada m 9\n answer ada", "The GM calls for a test", "Le MJ impose une épreuve"),
        ("note key --secret\n reveal S1", "**Brought to light** — key", "**Révélation** — key"),
    ],
)
def test_like_entries_make_one_sentence_in_each_language(hyde, script, english, french):
    hyde.play(script)
    for language, expected in (("en", english), ("fr", french)):
        _title, _byline, _scene, told = story(hyde, language=language).split("\n\n")
        assert expected in told


def test_setting_a_counter_is_bookkeeping(hyde):
    assert "shillings" not in story(hyde.play("counter ada shillings =10"))


def test_an_empty_scene_is_named_in_passing_and_has_no_heading(hyde):
    text = story(hyde.play("scene Cab\n scene Attic\n note Dust.\n scene Roof"))
    assert re.findall("## (.*)", text) == ["Attic"]
    assert re.search("After “Cab”.*Dust.*moves on to “Roof”", text, re.DOTALL)


def test_a_split_party_is_followed_from_one_side_to_the_other(hyde):
    hyde.play("scene Hall\n note One.\n cut Cellar --with ada\n note Two.\n cut Hall\n cut Cellar")
    text = story(hyde.play("note Three.\n cut Hall\n note Four."), language="fr")
    assert re.findall("## (.*)", text) == ["Hall", "Cellar", "Hall"]
    assert re.search("du côté d'Ada Quinn.*Three.*On retrouve Theo", text, re.DOTALL)


def test_previously_names_the_adversary_and_the_place(hyde):
    hyde.play(f"{GARDENER} scene Serre\n ada p jardinier\n scene Quai\n session end")
    text = story(hyde.play("session start"), language="fr")
    assert "Dans « Serre », Ada Quinn a affaire au Jardinier." in text
    assert "s'arrête sur « Quai »" in text


def test_the_first_of_a_month_is_an_ordinal_in_french(hyde):
    hyde.play("session end\n session start --date 2026-12-01")
    assert "1 December 2026" in story(hyde)
    assert "1er décembre 2026" in story(hyde, language="fr")


def test_a_french_page_names_house_rules_in_french(hyde):
    hyde.play("rules rises-stack yes\n ada m 9").language = "fr"
    assert "rises-stack" not in hyde.text("recap --format html")


def test_an_unprepared_evening_varies_its_words_the_same_way_each_time(tmp_path):
    simulate(tmp_path / "long.greffe", "hyde", 2)
    text = story(Gm(tmp_path / "long.greffe"), "--all")
    assert all(verb in text for verb in ("fails.", "falls short.", "succeeds.", "comes through."))
    assert text == story(Gm(tmp_path / "long.greffe"), "--all")
