import re

import pytest

from greffe.domain.campaign.characters import Add
from greffe.domain.dystopie.sheet import DystopieSheet
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from support.gm import Gm

MISS, GRAZE, HEAVY = "--dice 9,9", "--dice 1,9", "--dice 1,1"


@pytest.fixture
def gm(tmp_path):
    """With the gun, a graze deals 2 damage and a heavy blow 3."""
    sheet = "--physical Force=2 --skill Esquive=5 --skill Tir=5 --weapon Gun=2"
    return Gm.new(tmp_path / "story.greffe", "dystopie").play(f"""
        define drug Adrénaline --extra 0 --scenes 1 --addiction 2
        define power Onde --kind mutation --cost 1 --damage 3
        add Kade {sheet} --corpus 4 --health 12
        add Ines {sheet} --health 5
        add Garde --npc --count 4 {sheet} --health 5
        add "Le Jardinier" --npc {sheet}
        session start
    """)


def shot(who, target, dice):
    return f"attack {who} {target} force tir --weapon gun {dice}\n"


def story(gm, session="", language="en"):
    text = Gm(gm.path, language).text(f"recap {session}")
    return re.split("## (?:Where|Où)", text)[0].replace("\u00a0", " ")


def test_a_fight_is_over_once_a_side_has_nobody_standing_and_allies_keep_their_side(gm):
    gm.play("edit jardinier --ally\n fight kade jardinier garde1 --dice 9,5,1")
    gm.play(shot("kade", "jardinier", GRAZE) + "next\n" * 3 + shot("kade", "garde1", HEAVY) * 2)
    text = gm.play("session end").text("recap")
    assert (
        "**The fight ends after 2 rounds. Nobody is left to fight on the opposing side.**\n"
        "- **Kade** · the group · damage dealt: 8 · taken: 0\n"
        "- **Le Jardinier** · with the group · damage dealt: 0 · taken: 2\n"
        "- **Garde 1** · opposing side · damage dealt: 0 · taken: 6 · down in round 2\n"
    ) in text
    assert "is not over" not in text + gm.text("brief")
    assert "fight" not in story(gm.play("session start\n note Rain."), 2).split("##")[-1]


def test_a_fight_ends_when_the_last_adversary_leaves(gm):
    text = story(gm.play("fight kade garde1 --dice 9,1\n leave garde1\n leave kade"))
    assert re.search("on the opposing side.*taken: 0\n.*out of the fight", text, re.DOTALL)
    assert "group's side" not in text


def test_a_sheet_with_no_side_is_given_none_whoever_it_strikes(gm):
    with Application(gm.path, gm.world) as application:
        application.record(GM, Add(DystopieSheet("Ancien", npc=True, physical={"Force": 2})))
    text = story(gm.play(f"fight kade ancien garde1\n attack ancien kade force {MISS}"))
    assert "- **Ancien** · damage dealt: 0 · taken: 0" in text
    assert "The fight is not over." in text


def test_nobody_is_down_while_they_may_still_defend(gm):
    gm.play("fight garde1 ines --dice 9,1\n wound ines 3\n" + shot("garde1", "ines", HEAVY))
    assert not re.search("down|Nobody is left", story(gm))
    assert re.search(
        "Ines is down.*group's side.*down in round 1", story(gm.play("next")), re.DOTALL
    )


def test_a_late_defence_and_its_attack_are_one_roll_with_its_final_outcome(gm):
    gm("fight garde1 ines --dice 9,1")
    attack = gm(shot("garde1", "ines", GRAZE))["entry"]
    text = story(gm.play(f"defend ines force esquive --dice 1,1 --against {attack}"))
    assert re.search(r"Garde 1 → Ines.*\*\*miss\*\*.*\n  \*\*Ines.*\*\*defence", text)
    assert "hit" not in text


def test_a_resumed_fight_has_a_table_in_each_session_and_one_end(gm):
    gm.play("fight kade garde1 --dice 9,1\n" + shot("kade", "garde1", HEAVY) + "session end")
    gm.play("session start --resume\n next\n next\n" + shot("kade", "garde1", HEAVY))
    assert "The fight is not over." in story(gm, 1)
    assert "taken: 3 · down in round 2" in story(gm, 2)
    assert "à terre au round 2" in story(gm, 2, "fr")
