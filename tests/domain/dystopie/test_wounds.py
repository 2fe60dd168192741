from itertools import product

import pytest

from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.dystopie.catalogue import DefineManoeuvre
from greffe.domain.dystopie.sheet import Points
from greffe.domain.dystopie.state import Manoeuvre, ManoeuvreKind, Wound
from greffe.domain.dystopie.wounds import Heal, Hurt, Shrug
from support.dystopie import KADE, MILICIEN, NYX, attack

CORPUS = Points(corpus=1)


@pytest.mark.parametrize("margin", ["excess", "all"])
@pytest.mark.parametrize("armour", [1, 5])
def test_a_hit_deals_margin_weapon_and_manoeuvre_less_armour_and_nothing_leaves_no_wound(
    table, margin, armour
):
    table.given(DefineManoeuvre("Visé", Manoeuvre(ManoeuvreKind.SHOOTING, damage=2)))
    table.edit(MILICIEN, armour=armour)
    if margin == "all":
        table.given(ChangeRule("margin", margin))
    for hits, need, armed, aimed in product(range(4), (1, 2, 3), (0, 1), (0, 1)):
        dice = (6,) * hits + (7,) * (3 - hits)
        command = attack(need=need, weapon="Pistolet" * armed, manoeuvre="Visé" * aimed, dice=dice)
        damage = (hits if margin == "all" else hits - need) + 3 * armed + 2 * aimed - armour
        wounds = (Wound(damage),) if hits >= need and damage > 0 else ()
        assert table.suppose(command).table.characters[MILICIEN].wounds == wounds


def test_an_attack_takes_another_character_and_a_weapon_from_the_sheet(table):
    assert table.refused(attack(target=KADE)) == "attacks_oneself"
    assert table.refused(attack(weapon="Sabre")) == "not_on_sheet"


def test_wounds_add_up_and_warn_once_they_reach_the_health(table):
    table.given(Hurt(KADE, 3), Hurt(KADE, 4))
    assert (table[KADE].damage, table[KADE].is_down, table.warnings) == (7, False, [])
    table.when(Hurt(KADE, 1))
    assert (table[KADE].is_down, table.warnings) == (True, ["health_reached"])


def test_outright_damage_ignores_armour_and_fells_nobody_without_a_health(table):
    table.when(Hurt(MILICIEN, 999))
    assert (table[MILICIEN].damage, table[MILICIEN].is_down, table.warnings) == (999, False, [])


def test_a_shrug_ignores_the_latest_superficial_wound_which_stays_listed(table):
    table.given(Hurt(KADE, 1), Hurt(KADE, 2), Hurt(KADE, 3), Shrug(KADE, CORPUS))
    assert table[KADE].wounds == (Wound(1), Wound(2, ignored=True), Wound(3))
    assert (table[KADE].damage, table[KADE].points) == (4, Points(2, 3))
    table.when(Shrug(KADE, CORPUS))
    assert table.refused(Shrug(KADE, CORPUS)) == "no_superficial_wound"
    table.given(ChangeRule("superficial-wound", 3), Shrug(KADE, CORPUS))
    assert table[KADE].damage == 0


def test_a_shrug_costs_one_point_of_corpus_or_energie(table):
    table.given(Hurt(NYX, 1))
    assert table.refused(Shrug(NYX, Points(spiritus=1))) == "wrong_reserve"
    assert table.refused(Shrug(NYX, Points(corpus=2))) == "wrong_cost"
    table.when(Shrug(NYX, Points(energie=1)))
    assert (table[NYX].damage, table[NYX].points) == (0, Points(3, 3, 2))


def test_healing_mends_the_oldest_wounds_that_count_or_else_all(table):
    table.given(Hurt(KADE, 1), Hurt(KADE, 2), Hurt(KADE, 3), Shrug(KADE, CORPUS), Heal(KADE, 2))
    assert table[KADE].wounds == (Wound(2, ignored=True), Wound(2))
    table.when(Heal(KADE))
    assert table[KADE].wounds == ()
    assert table.refused(Heal(KADE)) == "unhurt"
