import pytest

from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.campaign.scenes import StartScene
from greffe.domain.dystopie.catalogue import DefineDrug
from greffe.domain.dystopie.drugs import Addicted, Dose, Dosed, Wean, WoreOff
from greffe.domain.dystopie.points import Rest
from greffe.domain.dystopie.rolls import Result
from greffe.domain.dystopie.sheet import Points
from greffe.domain.dystopie.state import Drug
from support.dystopie import KADE, NYX, roll

DOSE, SCENE, WEAN = Dose(KADE, "Flash"), StartScene("Plus tard"), Wean(KADE, "Flash")


@pytest.fixture(autouse=True)
def flash(table):
    table.given(DefineDrug("Flash", Drug(extra=2, recovery=1, scenes=2, addiction=3)))


def pools(table, *commands):
    """The size of Kade's pool of three dice after each command."""
    sizes = []
    for command in commands:
        table.when(command)
        sizes.append(len(table.foreseen(roll(), Result).dice))
    return sizes


def test_a_dose_adds_its_dice_for_its_scenes_the_current_one_included(table):
    assert pools(table, DOSE, SCENE, SCENE) == [5, 5, 3]
    assert table.last.find(WoreOff) == WoreOff(KADE, "Flash")


def test_a_dose_helps_nobody_else(table):
    assert pools(table, Dose(NYX, "Flash")) == [3]


def test_a_second_dose_renews_the_first_and_does_not_stack(table):
    assert pools(table, DOSE, SCENE, DOSE, SCENE, SCENE) == [5, 5, 5, 5, 3]


def test_a_dose_adds_its_recovery_to_each_step_of_rest(table):
    table.given(roll(points=Points(corpus=4)), DOSE, Rest((KADE,), steps=2))
    assert table[KADE].points.corpus == 4


def test_addiction_comes_once_at_the_drugs_threshold(table):
    for events in ([Dosed], [Dosed], [Dosed, Addicted], [Dosed]):
        table.when(DOSE)
        table.then(*events)


def test_an_addict_rolls_a_die_fewer_whenever_not_under_the_drug_until_weaned(table):
    table.given(DOSE, DOSE, DOSE)
    assert pools(table, SCENE, SCENE, DOSE, SCENE, SCENE, WEAN) == [5, 2, 5, 5, 2, 3]


def test_withdrawal_follows_the_house_rule(table):
    table.given(DOSE, DOSE, DOSE, SCENE, SCENE)
    assert pools(table, ChangeRule("withdrawal-dice", 2)) == [1]


def test_weaning_starts_the_count_of_doses_again(table):
    assert table.refused(WEAN) == "not_using"
    table.given(DOSE, DOSE, DOSE, WEAN, DOSE, DOSE)
    assert table[KADE].addictions == []


def test_only_the_gm_defines_drugs_and_defining_one_again_replaces_it(table):
    assert table.refused(Dose(KADE, "Velours")) == "not_defined"
    assert pools(table, DOSE, DefineDrug("Flash", Drug(1, 0, 1, 3))) == [5, 4]
