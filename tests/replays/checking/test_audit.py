import pytest


def test_an_audit_gives_the_dice_the_modifiers_the_sheet_the_rules_and_what_followed(hyde):
    hyde.play("""
        edit ada --talent Sang-froid=2
        rules partial-raises yes
        ada m 9 -c -u sang -b -1 1,2
        joker ada 6
        dispute 5 "trop dur" --by Zoé
        verdict 5 upheld "non, juste"
    """)
    text = hyde.text("audit 5")
    for fragment in (
        "[1] [2] + 3 + 2 Sang-froid − 1 = 7",
        "read off physical dice (×2)",
        "+3 Mental, +2 talent Sang-froid, −1 the GM",
        "against DD 9, charged by the trigger",
        "partial-raises = yes",
        "Haine 2/8",
        "Haine 2 → 3",
        "Joker on a 1",
        "Zoé disputes entry 5: trop dur",
        "upheld: non, juste",
        "Not proved: declared dice",
    ):
        assert fragment in text


@pytest.mark.parametrize(
    ("word", "claim"),
    [("note rien", "the GM could pick the sequence"), ("word brume --by Zoé", "could not pick")],
)
def test_an_audit_says_what_a_word_proves(hyde, word, claim):
    assert claim in hyde.play(f"{word}\n ada m").text("audit 4")


def test_an_undone_roll_that_was_rolled_again_is_pointed_out_from_both_sides(hyde):
    hyde.play("ada m\n undo\n theo p\n ada m\n mei s\n undo")
    assert (hyde("audit 3")["rerolled_as"], hyde("audit 6")["reroll_of"]) == (6, 3)
    assert "a free reroll" in hyde.text("audit 6")
    assert [
        hyde(f"audit {n}")["reroll_of"] or hyde(f"audit {n}")["rerolled_as"] for n in (5, 7)
    ] == [None] * 2
    assert "rolled again with new dice: a free reroll" in hyde.text("recap")


def test_instead_uses_the_same_dice_and_the_sheet_of_the_time_and_records_nothing(hyde):
    hyde.play("theo p 9 2,3\n edit theo --physique 9 --name Autre\n session end")
    before = hyde.path.read_bytes()
    instead = hyde('audit 3 --instead "roll theo p 9 --bonus 1"')["instead"]["roll"]
    assert (instead["dice"], instead["total"], instead["outcome"]) == ([2, 3], 9, "partial")
    assert hyde.path.read_bytes() == before


def test_instead_never_draws_and_gives_the_odds_over_missing_dice(hyde):
    hyde("theo p 9 2,3")
    outcomes = hyde('audit 3 --instead "theo p 9 --adv"')["instead"]["outcomes"]
    assert [outcomes[o] * 6 for o in ("failure", "partial", "success")] == pytest.approx([2, 2, 2])
    assert hyde.refused('audit 3 --instead "theo p 9 6,6"').code == "usage"
    assert hyde.refused('audit 3 --instead "note x"').code == "not_a_roll"
    assert hyde.refused('audit 2 --instead "theo p"').code == "no_dice"


def test_a_secret_roll_is_audited_once_revealed(hyde):
    assert "roll" not in hyde("dice 2d6+1 --secret 3,4 --for guet")
    assert hyde("audit 3")["roll"] is None
    assert "guet" in hyde.text("audit 3 --gm")
    assert hyde.play("reveal 3")("audit 3")["roll"]["total"] == 8


def test_why_lists_what_moved_a_gauge_since_it_was_last_reset(hyde):
    hyde.play(
        "up theo --why ancien\n session end\n session start\n theo s 5,5\n up theo --why erreur"
    )
    hyde.play(
        "undo\n up ada 6 --why fureur\n session end\n session start --resume\n resist theo tient"
    )
    text = hyde.text("why theo")
    assert [entry["entry"] for entry in hyde("why theo")["entries"]] == [5, 9, 12]
    assert "contagion (Ada Quinn)" in text
    assert "Mei" not in text


@pytest.mark.parametrize(
    ("commands", "pair"),
    [
        ("ada m\n undo\n mei s\n amend ada m", (3, 6)),
        ("ada m --adv\n amend ada m\n amend ada m --adv", (3, 5)),
        ("ada m\n amend ada m --adv\n undo\n amend ada m --dis", (4, 6)),
    ],
)
def test_a_free_reroll_by_way_of_amendments_is_pointed_out_too(hyde, commands, pair):
    assert hyde.play(commands)(f"audit {pair[1]}")["reroll_of"] == pair[0]
    assert hyde.text("recap").count("a free reroll") == 1
