import pytest


def test_undo_takes_back_a_whole_cascade_and_repeats(hyde):
    hyde.play("up ada 5 --why x\n up theo 5 --why x\n ada m -c 2,3")
    levels = [hyde.gauges()] + [hyde.play("undo").gauges() for _undo in range(3)]
    assert levels == [[8, 8, 4, 4], [7, 7, 2, 2], [7, 2, 2, 2], [2, 2, 2, 2]]
    assert hyde.refused("undo").code == "nothing_to_correct"


def test_undo_passes_over_words_disputes_and_verdicts(hyde):
    hyde.play("ada m -c 1,2\n word w\n dispute 3 non\n verdict 3 upheld si\n undo")
    assert hyde("audit 3")["voided"]
    assert hyde(f"audit {hyde('ada m')['entry']}")["proof"]["words"] == ["w"]


@pytest.mark.parametrize("stop", ["reveal 3", "session end"])
def test_corrections_stop_at_a_reveal_and_at_a_sessions_end(hyde, stop):
    hyde.play(f"dice d6 --secret\n {stop}")
    assert hyde.refused("undo").code == "nothing_to_correct"


def test_the_past_shows_only_the_voids_recorded_by_then(hyde):
    hyde.play("up ada 3 --why x\n note y\n undo\n undo")
    assert [hyde(f"sheet ada --at {n}")["gauge"] for n in range(2, 7)] == [2, 5, 5, 5, 2]
    replayed = hyde("replay --from 2")["entries"]
    assert [entry["sheets"][0]["gauge"] for entry in replayed] == [2, 5, 5, 5, 2]


def test_amend_keeps_the_dice_draws_only_extras_and_drops_the_last(hyde):
    first = hyde("ada m")["roll"]["dice"]
    three = hyde("amend ada m --adv")["roll"]["dice"]
    assert (three[:2], len(three)) == (first, 3)
    assert hyde("amend theo s")["roll"]["dice"] == first
    assert hyde.refused("amend theo s 6,6").code == "drawn_faces_stay"
    assert hyde("audit 5")["proof"]["entry"] == 3


def test_only_declared_faces_can_be_retyped(hyde):
    hyde("ada m 1,2")
    assert hyde("amend ada m 2,1")["roll"]["dice"] == [2, 1]
    assert hyde("amend ada m --adv")["roll"]["source"] == "mixed"
    assert hyde.refused("amend ada m --adv 6,6,6").code == "drawn_faces_stay"
    assert hyde("amend ada m 3,3")["roll"]["source"] == "declared"


def test_undoing_an_amendment_makes_the_replaced_entry_live_again(hyde):
    hyde.play("ada m -c 2,3\n amend ada m -c -b 1\n undo")
    assert (hyde.sheet("ada")["gauge"], hyde("audit 3")["voided"]) == (3, False)
    assert hyde.play("undo")("audit 3")["voided"]


def test_only_a_roll_is_amended_over_notes_and_never_by_another_kind(hyde):
    hyde.play("ada m -c 2,3\n note public\n note caché --secret")
    assert hyde("amend ada m -c -b 1")["amends"] == 3
    assert "public" in hyde.text("recap")
    assert hyde.refused("amend dice 2d6").code == "another_kind"
    hyde.play("up ada --why x\n note après")
    assert hyde.refused("amend up ada 2 --why x").code == "another_kind"


def test_an_amended_edit_starts_from_the_sheet_before_it(hyde):
    hyde.play("edit ada --mental 5 --name Zoé\n amend edit ada --social 4")
    assert [hyde.sheet("ada")[trait] for trait in ("mental", "social")] == [3, 4]


def test_an_amended_secret_roll_keeps_its_dice(hyde):
    dice = hyde("dice 8d20 --secret --gm")["roll"]["dice"]
    assert hyde("amend dice 8d20+1 --secret --gm")["roll"]["total"] == sum(dice) + 1
    assert hyde.refused("reveal 3").code == "entry_voided"


def test_a_retraction_can_come_late_and_be_undone(hyde):
    hyde.play("note regret\n session end\n session start\n retract 3")
    assert "regret" not in hyde.text("recap 1")
    assert "regret" not in hyde.text("log")
    assert "regret" in hyde.text("log --gm")
    assert hyde.refused("retract 3").code == "already_retracted"
    assert hyde.refused("amend retract 3").code == "retraction_stays"
    assert b"regret" not in hyde.players_log().path.read_bytes()
    assert "regret" in hyde.play("undo").text("recap 1")
    assert b"regret" in hyde.players_log().path.read_bytes()


def test_an_overturned_verdict_says_how_to_put_things_right(hyde):
    hyde("ada m 2,3")
    assert hyde.refused("verdict 3 overturned oui").code == "not_disputed"
    hyde("dispute 3 corde")
    assert hyde.warnings("verdict 3 overturned oui") == ["amend_to_mend"]
    hyde.play("session end")
    assert hyde.warnings("verdict 3 overturned oui") == ["mend_going_forward"]
