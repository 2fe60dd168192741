import pytest


def test_the_ready_made_characters_have_the_rulebooks_defences(hyde):
    assert [sheet["defence"] for sheet in hyde("sheet")["sheets"]] == [7, 8, 8, 8]


@pytest.mark.parametrize(
    ("total", "rank"),
    [(5, None), (6, "sbire"), (8, "sbire"), (9, "guerrier"), (11, "guerrier"), (12, "champion"),
     (16, "champion"), (17, "boss"), (30, "boss"), (31, None)],
)  # fmt: skip
def test_rank_comes_from_the_traits_without_gear(hyde, total, rank):
    warnings = hyde.warnings(f"add X --npc --mental {total - 2} --physique 1 --social 1 --gear a=9")
    assert (hyde.sheet("x --gm")["rank"], hyde.sheet("x")["rank"]) == (rank, None)
    assert ("no_rank" in warnings) == (rank is None)


def test_the_cape_costs_a_point_of_mental_only_while_visible(hyde):
    totals = []
    for way in ("--visible", "--hidden"):
        hyde(f"wear crispin pelerine {way}")
        totals += [hyde(f"crispin {trait} 4,4")["roll"]["total"] for trait in "mp"]
    assert totals == [10, 10, 11, 10]
    assert hyde.sheet("crispin")["defence"] == 8


def test_talents_add_and_trades_and_hobbies_give_advantage(hyde):
    hyde('edit mei --talent Crochetage --hobby "Chant=2" --hobby Dames --trade Couturière')
    assert hyde("mei m -u croch 3,3")["roll"]["total"] == 9
    assert hyde("mei m -u chant -u couturiere 1,3,3")["roll"]["total"] == 10
    assert hyde("mei m -u dames --dis 1,3")["roll"]["total"] == 6
    assert "advantage (trade Couturière)" in hyde.refused("mei m -u coutu 3,3").message


def test_an_edit_changes_only_what_it_names(hyde):
    hyde('edit crispin --gear "Pelerine de l\'orphelinat=2" --gear canne --name "Crispin Gale"')
    sheet = hyde.sheet("gale")
    assert sheet["gear"]["pèlerine de l'orphelinat"]["while_visible"] == {"mental": -1}
    assert (sheet["defence"], sheet["mental"]) == (9, 3)
    hyde("edit gale --drop pel")
    assert list(hyde.sheet("gale")["gear"]) == ["canne"]


def test_a_difficulty_replaces_the_defence(hyde):
    assert hyde("ada p --vs theo --dd 5 2,2")["roll"]["outcome"] == "partial"
    assert hyde("ada p --vs theo 2,2")["roll"]["outcome"] == "failure"


def test_an_adversary_has_no_gauge_and_no_joker(hyde):
    hyde.play("add Garrick --npc --mental 7 --physique 6 --social 6\n garrick m -c -b -9 1,1")
    assert "gauge" not in hyde.sheet("garrick")
    assert hyde.refused("joker garrick").code == "adversary"
    assert "out_of_reach" in hyde.warnings("ada p --vs garrick")


def test_a_third_transformation_in_a_session_is_warned_about(hyde):
    warned = ["many_transformations" in hyde.warnings(f"up {who} 6 --why x") for who in "atm"]
    assert warned == [False, False, True]


def test_a_new_session_resets_everyone_unless_it_resumes(hyde):
    hyde.play("theo s 3,3\n joker theo 3\n up ada 6 --why x\n session end\n session start --resume")
    assert (hyde.gauges(), hyde.sheet("theo")["joker"]) == ([8, 5, 3, 3], False)
    hyde.play("session end\n session start --absent mei")
    assert (hyde.gauges(), hyde.sheet("theo")["joker"]) == ([2, 2, 2, 2], True)
    assert (hyde.sheet("ada")["form"], hyde.sheet("mei")["in_scene"]) == ("human", False)


def test_three_acts_follow_a_transformation_and_come_to_light_oldest_first(hyde):
    assert hyde.refused("hide ada tôt").code == "never_transformed"
    hyde.play("up ada 6 --why x\n hide ada un\n hide ada deux\n session end\n hide ada trois")
    assert hyde.refused("hide ada quatre").code == "three_acts_written"
    hyde.play("session start\n reveal 5\n reveal ada")
    assert hyde.sheet("ada")["revealed_acts"] == ["deux", "un"]
    assert hyde.sheet("ada")["hidden_acts"] == 1
    assert hyde.refused("reveal 5").code == "already_revealed"


def test_the_gm_is_told_which_acts_are_to_write_and_which_are_due(hyde):
    hyde.play("up ada 6 --why x\n hide ada un\n hide ada deux")
    assert "Ada Quinn: 1 act still to write" in hyde("status --gm")["advice"]
    paces = []
    for scenes in (0, 1, 3):
        hyde.play("scene suite\n" * scenes)
        paces.append([act["pace"] for act in hyde("acts --gm")["characters"][0]["sealed"]])
    assert paces == [["later", "later"], ["due", "later"], ["due", "due"]]


def test_a_retired_character_keeps_their_acts_until_they_are_revealed(hyde):
    hyde.play("up ada 6 --why x\n hide ada un\n edit ada --retire\n session end\n session start")
    assert hyde.refused("roll ada m").code == "retired"
    assert "un" in hyde.text("reveal ada")


def test_a_resumed_scene_still_knows_an_opponent_who_has_retired(hyde):
    hyde.play("add Brute --npc --mental 2 --physique 2 --social 2\n ada s --vs brute")
    hyde.play("edit brute --retire\n session end\n session start --resume")
    assert "against Brute (6)" in hyde.text("joker ada")
    assert 'data-draw="4:' not in hyde.text("recap --format html")
