"""That each of Dystopie's verbs and options reaches its rule, and answers in JSON."""

import pytest


def test_a_roll_takes_its_need_edge_points_and_dice(dystopie):
    roll = dystopie("kade agi tir 3 -e -C 2 1,6,7,0,3,9")["roll"]
    assert (roll["dice"], roll["successes"], roll["outcome"]) == ([1, 6, 7, 10, 3, 9], 3, "success")
    assert dystopie.sheet("kade")["corpus"] == 2
    assert dystopie.warnings("kade agi tir 2 --extra -9") == ["pool_under_need"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("kade agi tir --corpus 5", "not_enough_points"),
        ("kade agi tir --spiritus 1", "wrong_reserve"),
        ("kade agi tir --energie 1", "energie_closed"),
        ("kade agi tir --corpus -1", "out_of_range"),
        ("kade agi tirr --corpus 1", "misspelt_name"),
        ("kade agi tir --need 6", "out_of_range"),
        ("kade agi tir --corpus 1 1,2,3", "pool_size"),
        ("add X --physical Force=2 --mental force=2", "named_twice"),
        ("joker kade", "other_game"),
        ("hyde roll kade mental", "other_game"),
    ],
)
def test_a_refusal_spends_no_point_and_no_die(dystopie, command, code):
    assert dystopie.refused(command).code == code


def test_an_edit_gives_implants_and_energie_that_pays_for_a_power(dystopie):
    dystopie.play("edit kade --energie 2 --implant Bras\n define power Don --kind cyber --cost 1")
    dystopie("use kade don -E 1")
    assert dystopie.sheet("kade")["energie"] == 1


def test_rest_takes_steps_and_restore_takes_points(dystopie):
    dystopie.play("kade agi -C 4\n rest --steps 2\n restore kade -C 1")
    assert dystopie.sheet("kade")["corpus"] == 3


def test_a_drug_takes_three_doses_to_addict_unless_defined(dystopie):
    dystopie("define drug Flash --extra 2 --scenes 2 --recovery 1")
    pools = []
    for doses in (2, 1):
        dystopie.play("dose kade flash\n" * doses + "scene a")
        pools.append(len(dystopie("kade agi")["roll"]["dice"]))
        dystopie("scene b")
        pools.append(len(dystopie("kade agi")["roll"]["dice"]))
    dystopie("wean kade flash")
    assert [*pools, len(dystopie("kade agi")["roll"]["dice"])] == [5, 3, 5, 2, 3]


def test_the_verbs_of_a_fight_answer_with_its_order_turn_and_round(dystopie):
    dystopie("fight kade milicien 9,1")
    result = dystopie("fight drone --dice 0")
    assert (result["order"], result["turn"]) == (["Drone", "Kade", "Milicien"], "Kade")
    turns = [(r["turn"], r["round"]) for r in (dystopie("next"), dystopie("next"))]
    assert turns == [("Milicien", 1), ("Drone", 2)]
    dystopie.play("surge kade -C 1\n act kade simple recule")
    assert dystopie("status")["actions"]["Kade"] == {"simple": 0, "complex": 2}
    assert dystopie("leave drone")["turn"] == "Kade"
    assert dystopie("scene ailleurs")["order"] == []


def test_an_attack_takes_a_weapon_and_a_manoeuvre_and_meets_a_defence(dystopie):
    dystopie.play(
        "define manoeuvre Visé --kind tir --extra -1 --damage 2\n defend mil force mêl 1,9"
    )
    roll = dystopie("attack kade mil agi tir -w pist -m vise 1,2")["roll"]
    assert (roll["need"], roll["damage"], dystopie.sheet("mil")["damage"]) == (2, 4, 4)


def test_a_sheet_lists_wounds_as_they_are_shrugged_off_and_healed(dystopie):
    dystopie.play("wound kade 2\n wound kade 3\n shrug kade -C 1\n heal kade 2")
    sheet = dystopie.sheet("kade")
    assert ([wound["ignored"] for wound in sheet["wounds"]], sheet["damage"]) == ([True, False], 1)
    dystopie("heal kade")
    assert dystopie.sheet("kade")["wounds"] == []
