import pytest


def test_each_die_at_or_under_the_skill_is_a_success_and_zero_is_ten(dystopie):
    roll = dystopie("kade agi tir 3 -e -C 2 1,6,7,0,3,9")["roll"]
    assert (roll["dice"], roll["successes"], roll["outcome"]) == ([1, 6, 7, 10, 3, 9], 3, "success")


def test_points_are_gone_whatever_the_result(dystopie):
    assert dystopie("kade agi tir -C 1 9,9,9,9")["roll"]["outcome"] == "failure"
    assert dystopie.sheet("kade")["corpus"] == 3


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("kade agi tir --corpus 5", "not_enough_points"),
        ("kade agi tir --spiritus 1", "wrong_reserve"),
        ("kade vol --corpus 1", "wrong_reserve"),
        ("kade agi tir --energie 1", "energie_closed"),
        ("kade agi tir --corpus -1", "out_of_range"),
        ("kade agi tirr --corpus 1", "misspelt_name"),
        ("kade agi tir --need 6", "out_of_range"),
        ("kade agi tir --corpus 1 1,2,3", "pool_size"),
        ("kade agi tir 1,2,11", "wrong_face"),
        ("add X --physical Force=6", "out_of_range"),
        ("add X --skill Tir=1", "out_of_range"),
        ("add X --physical Force=2 --mental force=2", "named_twice"),
        ("joker kade", "other_game"),
        ("hyde roll kade mental", "other_game"),
    ],
)
def test_a_refusal_spends_no_point_and_no_die(dystopie, command, code):
    assert dystopie.refused(command).code == code


def test_a_wrong_count_of_dice_says_how_many_were_due_and_why(dystopie):
    message = dystopie.refused("kade agi tir -e -C 1 1,2").message
    assert "3 Agilité + 1 roleplay + 1 Corpus = 5 dice" in message


def test_an_implant_opens_energie(dystopie):
    dystopie("edit kade --energie 2 --implant Bras")
    assert len(dystopie("kade vol -E 2")["roll"]["dice"]) == 4


def test_a_pool_is_never_under_one_die_and_a_small_one_is_warned_about(dystopie):
    result = dystopie("kade agi tir 2 --extra -9")
    assert (len(result["roll"]["dice"]), result["warnings"][0]["code"]) == (1, "pool_under_need")


def test_a_test_with_no_skill_follows_the_house_rule_from_then_on(dystopie):
    before = dystopie("kade vol 1,3")
    dystopie("rules untrained-skill 3")
    assert [before["roll"]["successes"], dystopie("kade vol 1,3")["roll"]["successes"]] == [1, 2]
    assert dystopie(f"audit {before['entry']}")["house_rules"]["untrained-skill"] == 1


@pytest.mark.parametrize(
    ("kind", "payment", "code"),
    [
        ("psyconscience", "-S 1", None),
        ("psyconscience", "-C 1", "wrong_reserve"),
        ("mutation", "-C 1", None),
        ("mutation", "-S 1", "wrong_reserve"),
        ("cyber", "-E 1", None),
        ("cyber", "-C 1", "wrong_reserve"),
        ("cyber", "-E 2", "wrong_cost"),
    ],
)
def test_which_points_pay_for_a_power(dystopie, kind, payment, code):
    dystopie(f"define power Don --kind {kind} --cost 1")
    if code:
        assert dystopie.refused(f"use nyx don {payment}").code == code
    else:
        dystopie(f"use nyx don {payment}")
        assert sum(dystopie.sheet("nyx")[pool] for pool in ("spiritus", "corpus", "energie")) == 6


def test_rest_restores_up_to_the_maximum_and_a_new_session_restores_nothing(dystopie):
    dystopie.play("kade agi -C 4\n kade vol -S 1\n session end\n session start")
    assert dystopie.sheet("kade")["corpus"] == 0
    dystopie("rest --steps 2")
    assert [dystopie.sheet("kade")[pool] for pool in ("spiritus", "corpus")] == [2, 2]
    assert dystopie.warnings("restore kade -C 9 --why repas") == ["points_over_maximum"]
    assert dystopie.sheet("kade")["corpus"] == 4


def test_a_dose_lasts_its_scenes_does_not_stack_and_ends_in_addiction(dystopie):
    def pool():
        return len(dystopie("kade agi")["roll"]["dice"])

    dystopie.play("define drug Flash --extra 2 --scenes 2\n dose kade flash\n dose kade flash")
    sizes = [pool()]
    for line in ("scene a", "scene b", "dose kade flash", "scene c", "scene d", "wean kade flash"):
        dystopie(line)
        sizes.append(pool())
    assert sizes == [5, 5, 3, 5, 5, 2, 3]


def test_a_drug_adds_its_recovery_to_each_step_of_rest(dystopie):
    dystopie.play("define drug Velours --recovery 1\n kade agi -C 4\n dose kade vel\n rest kade")
    assert dystopie.sheet("kade")["corpus"] == 2
