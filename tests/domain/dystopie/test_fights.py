from itertools import product

import pytest

from greffe.domain.campaign.scenes import Leave, StartScene
from greffe.domain.dystopie.catalogue import DefineManoeuvre, DefinePower
from greffe.domain.dystopie.fights import Act, ActionKind, EndFight, NextTurn, RollInitiative, Surge
from greffe.domain.dystopie.points import Rest
from greffe.domain.dystopie.powers import UsePower
from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.sheet import Points
from greffe.domain.dystopie.state import Actions, Manoeuvre, ManoeuvreKind, Power, PowerKind
from support.dystopie import DRONE, KADE, MILICIEN, NYX, attack, defend, roll


def turn(table):
    return table.now.fight.turn, table.now.fight.round


def warnings(table, who, action):
    table.when(Act(who, action, "agit"))
    return table.warnings


@pytest.mark.parametrize(
    ("first", "second", "lead", "wins_ties"),
    [
        (KADE, NYX, 1, True),
        (NYX, KADE, -1, False),
        (DRONE, MILICIEN, 0, True),
        (MILICIEN, DRONE, 0, True),
    ],
)
def test_initiative_is_a_d10_and_velocity_and_ties_go_to_velocity_then_the_first_named(
    table, first, second, lead, wins_ties
):
    for dice in product(range(1, 11), repeat=2):
        fight = table.suppose(RollInitiative((first, second), dice=dice)).table.fight
        gap = dice[0] + lead - dice[1]
        order = [first, second] if gap > 0 or (gap == 0 and wins_ties) else [second, first]
        assert (fight.fighters, fight.turn, fight.round) == (order, order[0], 1)


def test_initiative_is_rolled_once_a_fight_with_one_die_each(fight):
    order = fight.now.fight.order
    fight.given(NextTurn(), NextTurn())
    assert (fight.now.fight.order, turn(fight)) == (order, (KADE, 2))
    assert fight.refused(RollInitiative((KADE,))) == "already_fighting"
    assert fight.refused(RollInitiative((NYX, DRONE), dice=(4,))) == "one_die_each"


def test_a_latecomer_slots_in_without_taking_the_turn(fight):
    fight.when(RollInitiative((NYX, DRONE), dice=(5, 1)))
    assert (fight.now.fight.fighters, turn(fight)) == ([KADE, NYX, MILICIEN, DRONE], (KADE, 1))


def test_a_latecomer_ahead_of_the_turn_waits_for_the_next_round(fight):
    fight.given(NextTurn(), RollInitiative((NYX,), dice=(10,)))
    assert (fight.now.fight.fighters, turn(fight)) == ([KADE, NYX, MILICIEN], (MILICIEN, 1))
    fight.given(NextTurn(), NextTurn())
    assert turn(fight) == (NYX, 2)


@pytest.mark.parametrize(
    ("command", "left"),
    [
        (roll(), Actions(1, 1)),
        (defend(), Actions(0, 1)),
        (Act(KADE, ActionKind.SIMPLE, "recule"), Actions(0, 1)),
        (Act(KADE, ActionKind.COMPLEX, "force la porte"), Actions(1, 0)),
        (attack(), Actions(1, 0)),
        (roll(manoeuvre="Bond"), Actions(1, 0)),
        (UsePower(KADE, "Don", Points(corpus=1)), Actions(1, 0)),
    ],
)
def test_which_action_each_deed_takes_until_the_next_round(fight, command, left):
    fight.given(
        DefineManoeuvre("Bond", Manoeuvre(ManoeuvreKind.MOVEMENT)),
        DefinePower("Don", Power(PowerKind.MUTATION, 1)),
        command,
        NextTurn(),
    )
    assert fight.now.fight.left_to(KADE) == left
    fight.when(NextTurn())
    assert fight.now.fight.left_to(KADE) == Actions(1, 1)


@pytest.mark.parametrize("action", ActionKind)
def test_going_over_is_recorded_with_a_warning(fight, action):
    assert [warnings(fight, KADE, action) for _ in range(2)] == [[], [f"no_{action}_action"]]


def test_only_a_complex_action_is_out_of_turn(fight):
    assert warnings(fight, MILICIEN, ActionKind.SIMPLE) == []
    assert warnings(fight, MILICIEN, ActionKind.COMPLEX) == ["out_of_turn"]


def test_acting_from_outside_a_fight_or_resting_in_one_is_warned_about(fight):
    assert warnings(fight, NYX, ActionKind.SIMPLE) == ["outside_the_fight"]
    fight.when(Rest((KADE,)))
    assert fight.warnings == ["rest_in_fight"]


def test_one_point_buys_a_fighter_a_further_complex_action(fight):
    fight.when(Surge(KADE, Points(spiritus=1)))
    assert fight[KADE].points == Points(1, 4)
    assert [warnings(fight, KADE, ActionKind.COMPLEX) for _ in range(3)] == [
        [],
        [],
        ["no_complex_action"],
    ]
    assert fight.refused(Surge(KADE, Points(corpus=2))) == "wrong_cost"
    assert fight.refused(Surge(NYX, Points(corpus=1))) == "not_fighting"


def test_a_defence_adds_its_successes_to_the_need_of_the_next_attack_on_the_defender(fight):
    fight.when(defend(MILICIEN, dice=(1, 5)))
    assert fight.warnings == []
    needs = [
        fight.when(attack(target=who, need=2)).find(Attacked).need
        for who in (NYX, MILICIEN, MILICIEN)
    ]
    assert needs == [2, 4, 2]


@pytest.mark.parametrize(
    ("since", "need"),
    [([NextTurn()], 3), ([NextTurn()] * 2, 1), ([EndFight()], 1), ([StartScene("Ailleurs")], 1)],
)
def test_a_defence_lasts_no_longer_than_its_round(fight, since, need):
    fight.given(defend(dice=(1, 2, 9)), *since)
    assert fight.foreseen(attack(MILICIEN, KADE), Attacked).need == need


def test_leaving_the_scene_leaves_the_fight_and_the_last_to_leave_ends_it(fight):
    fight.when(Leave(KADE))
    assert (fight.now.fight.fighters, turn(fight)) == ([MILICIEN], (MILICIEN, 1))
    fight.when(Leave(MILICIEN))
    assert fight.now.fight is None


@pytest.mark.parametrize("ending", [EndFight(), StartScene("Ailleurs")])
def test_a_fight_ends_on_the_gms_word_or_with_its_scene(fight, ending):
    fight.when(ending)
    assert fight.refused(NextTurn()) == "no_fight"


@pytest.mark.parametrize("resume", [False, True])
def test_a_fight_goes_on_only_in_a_resumed_session(fight, resume):
    running = fight.now.fight
    fight.next_session(resume=resume)
    assert fight.now.fight == (running if resume else None)
