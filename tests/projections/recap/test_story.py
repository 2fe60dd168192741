import re

import pytest

from greffe.domain.campaign.notes import Genre, Note
from greffe.projections.recap.highlights import highlights
from greffe.replays.application.roles import EVERYONE, GM
from greffe.replays.application.service import Application


def scenes(gm, which=""):
    """Each part of the Markdown, by its title."""
    parts = (part.partition("\n") for part in gm.text(f"recap {which}").split("\n## ")[1:])
    return {title: text for title, _, text in parts}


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


def test_bare_rolls_are_all_there_and_no_scene_is_lost(hyde):
    hyde.play("ada m 9 --dice 4,5\n scene Roof\n scene Docks\n theo p 9 --dice 2,3\n dice d6")
    told = scenes(hyde)
    assert "- **Ada Quinn** · Mental `[4] [5]` **full success** · 12 against 9" in told["Opening"]
    assert "With Ada Quinn" in told["Roof"]
    assert told["Docks"].count("\n- ") == 2


def test_a_split_party_is_told_where_each_one_is(hyde):
    hyde.play("scene Parlour --with ada\n cut Cellar --with mei\n ada m 9\n up ada 6 --why rage")
    told = scenes(hyde)
    assert "Mental" in told["Parlour"]
    assert "Ada Quinn becomes Hyde." in told["Parlour"]
    assert told["Cellar"].strip() == "*Meanwhile, with Mei Kowalski.*"


def test_a_test_and_its_joker_are_one_roll_with_its_final_outcome(hyde):
    hyde.play("ada p 10 --for climb --dice 1,4\n note Rain.\n joker ada --dice 6")
    text = scenes(hyde)["Opening"]
    assert re.search(r"climb `\[6\] \[4\]` \*\*full success.*2 → 4/8.*Joker.*Rain", text, re.DOTALL)
    assert "failure" not in text


def test_a_joker_after_a_transformation_says_why_it_stays(hyde):
    hyde.play("up ada 5 rage\n ada m 9 --charged --dice 1,2\n joker ada --dice 6")
    text = scenes(hyde)["Opening"]
    assert re.search("success.*7 → 8.*becomes Hyde.*not the transformation", text, re.DOTALL)
    assert "failure" not in text


def test_a_gauge_is_never_told_ahead_of_a_move_that_came_first(hyde):
    hyde.play("ada p 10 --dice 1,4\n up ada 1 --why insult\n joker ada --dice 6")
    assert re.findall(r"\d → \d", scenes(hyde)["Opening"]) == ["2 → 3", "3 → 5"]


def test_a_disputed_roll_is_flagged_and_its_words_follow_with_no_number(hyde):
    roll = hyde("ada m 9 --dice 2,3")["entry"]
    hyde.play(f"dispute {roll} cocked\n verdict {roll} overturned quite")
    assert "*Overturned*" in scenes(hyde)["Opening"]
    told = scenes(hyde.play(f"amend {roll} ada m 7"))
    assert "*Corrected*" in told["Opening"]
    assert re.search("cocked.*Overturned: quite", told["Disputes"], re.DOTALL)
    del told["Proofs"]
    assert not re.search("[Ee]ntry|№|[0-9a-f]{16}", "".join(told.values()))


def test_a_fix_is_told_beside_its_entry_and_by_its_amount(hyde):
    hyde.play(
        "ada m 9\n scene Roof\n session end\n session start\n up ada 1 --why missed --fixes 3"
    )
    assert "A later correction: Ada Quinn · Haine +1 · missed" in scenes(hyde, 1)["Opening"]


def test_a_note_after_a_highlight_is_told_there_and_a_memory_at_the_end(hyde):
    hyde.play("ada m 9\n scene Parlour --with ada\n cut Cellar --with mei\n up ada 6 --why rage")
    hyde.play("ada p 9\n scene Yard\n session end")
    with Application(hyde.path, hyde.world) as application:
        found = highlights(application.view(EVERYONE).episode(1))
        application.record(GM, Note("The smell.", "mei", genre=Genre.MEMORY))
        for place, highlight in enumerate(found):
            application.record(GM, Note(f"Words {place}", after=highlight.entry))
    titles = ["Opening", "Parlour", "Cellar", "Ada Quinn becomes Hyde.", "Yard"]
    assert [highlight.text for highlight in found] == titles
    told = scenes(hyde)
    for place in (0, 1, 2, 4):
        assert told[titles[place]].split("\n\n")[1].strip() == f"Words {place}"
    assert "**Ada Quinn becomes Hyde.**\n\nWords 3" in told["Parlour"]
    assert "“The smell.”  \n> — Mei Kowalski" in told["What they remember"]
    assert "After the session" not in told


def test_whoever_played_has_a_page_though_since_retired(hyde):
    hyde.play("note psst --to crispin\n edit crispin --retire")
    assert "Crispin Vale" in [file["for"] for file in hyde("recap --each -o out")["files"]]


def test_an_address_with_brackets_and_a_quote_of_two_paragraphs_survive(hyde):
    hyde(["note", "See https://example.org/Soho_(London) (or https://example.org/a)."])
    hyde(["note", "One.\n\nTwo.", "--quote", "ada"])
    text = hyde.text("recap --format discord")
    assert "<https://example.org/Soho_(London)> (or https://example.org/a)." in text
    assert "> “One.\n> \u200b\n> Two.”" in text


def test_the_first_of_a_month_is_an_ordinal_in_french(hyde):
    hyde.play("session end\n session start --date 2026-03-01").language = "fr"
    assert "1er mars 2026" in hyde.text("recap").replace("\u00a0", " ")


def test_a_french_page_names_house_rules_in_french(hyde):
    hyde.play("rules rises-stack yes\n ada m 9").language = "fr"
    assert "rises-stack" not in hyde.text("recap --format html")
