import pytest

from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.campaign.scenes import Leave
from greffe.domain.deciding.decider import decide
from greffe.domain.dystopie.catalogue import DefineManoeuvre, DefinePower
from greffe.domain.dystopie.fights import NextTurn, RollInitiative
from greffe.domain.dystopie.powers import UsePower
from greffe.domain.dystopie.rolls import Attacked, Result
from greffe.domain.dystopie.sheet import Points, WeaponKind
from greffe.domain.dystopie.state import Actions, Manoeuvre, ManoeuvreKind, Power, PowerKind
from greffe.domain.dystopie.wounds import Hurt
from support.dystopie import KADE, MILICIEN, NYX, attack, roll

ONDE = DefinePower("Onde", Power(PowerKind.PSYCONSCIENCE, 2, extra=1, damage=3))


@pytest.mark.parametrize(
    ("characteristic", "named", "left", "dice"),
    [
        ("Volonté", Points(), Points(1, 3, 3), 5),
        ("Volonté", Points(energie=2), Points(3, 3, 1), 5),
        ("Volonté", Points(spiritus=3), Points(0, 3, 3), 6),
        ("Agilité", Points(corpus=2), Points(1, 1, 3), 5),
    ],
)
def test_a_powers_cost_buys_no_dice(table, characteristic, named, left, dice):
    table.given(ONDE, roll(NYX, characteristic, power="Onde", points=named))
    assert (table[NYX].points, len(table.last.find(Result).dice)) == (left, dice)


def test_an_unnamed_cost_comes_from_the_kinds_pool_then_from_energie(table):
    use = UsePower(NYX, "Onde", Points())
    table.given(ONDE, use, use)
    assert table[NYX].points == Points(0, 3, 2)
    with pytest.raises(Refusal):
        decide(table.game, table, table.ledger, table, use, version=1)
    table.when(use)
    assert table.refused(use) == "power_too_dear"


def test_an_attack_with_a_power_is_one_action_and_adds_its_damage(table):
    table.given(ONDE, RollInitiative((NYX, MILICIEN), dice=(9, 1)))
    blow = table.when(attack(NYX, power="Onde", dice=(1, 2, 9))).find(Attacked)
    assert (blow.damage, table.warnings) == (1 + 3 - 1, [])
    assert table.now.fight.left_to(NYX) == Actions(1, 0)


def test_a_power_is_anyones_until_a_sheet_lists_one(table):
    table.given(ONDE, UsePower(NYX, "Onde", Points()))
    assert table.warnings == []
    table.edit(NYX, powers=("onde",))
    table.when(UsePower(NYX, "Onde", Points()))
    assert table.warnings == []
    table.when(roll(power="Onde"))
    assert table.warnings == ["power_not_on_sheet"]


@pytest.mark.parametrize("kind", ManoeuvreKind)
def test_a_manoeuvre_warns_of_a_weapon_of_the_other_kind(table, kind):
    table.edit(KADE, weapon_kinds={"Pistolet": WeaponKind.SHOOTING})
    table.given(DefineManoeuvre("M", Manoeuvre(kind)), attack(weapon="Pistolet", manoeuvre="M"))
    assert table.warnings == ["other_weapon_kind"] * (kind is ManoeuvreKind.MELEE)


def test_a_fallen_attacker_and_a_forgotten_weapon_are_warned_of(table):
    table.given(Hurt(KADE, 8), attack())
    assert table.warnings == ["no_weapon_named", "acts_while_down"]


@pytest.mark.parametrize(("skip", "turn"), [(False, (KADE, 1)), (True, (NYX, 2))])
def test_next_passes_over_the_fallen_only_by_house_rule(table, skip, turn):
    if skip:
        table.when(ChangeRule("skip-fallen", True))
    table.given(RollInitiative((NYX, KADE), dice=(9, 1)), Hurt(KADE, 8), NextTurn())
    assert (table.now.fight.turn, table.now.fight.round) == turn


def test_the_turn_of_the_last_one_standing_passes_on_when_they_leave(table):
    table.given(ChangeRule("skip-fallen", True), RollInitiative((NYX, KADE), dice=(9, 1)))
    table.given(Hurt(KADE, 8), Leave(NYX))
    assert table.now.fight.turn == KADE


def test_a_fight_with_no_names_takes_those_in_the_scene_who_are_not_in_it(table):
    table.given(RollInitiative((NYX,), dice=(9,)), RollInitiative((), dice=(1,)))
    assert table.now.fight.fighters == [NYX, KADE]
    assert table.refused(RollInitiative(())) == "no_fighters"
