import re

import pytest

from greffe.domain.campaign.characters import Add
from greffe.domain.dystopie.sheet import DystopieSheet
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from simulation import simulate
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


def test_a_long_fight_tells_every_wound_to_a_player_a_tally_and_each_fate(gm):
    gm("fight kade ines garde jardinier --dice 7,6,4,3,2,1,5")
    wounds = []
    for _round in range(3):
        wounds.append(gm(shot("garde4", "kade", GRAZE))["entry"])
        gm.play(shot("kade", "jardinier", GRAZE) + shot("kade", "garde1", GRAZE) + "next\n" * 7)
    text = story(gm.play(shot("ines", "garde2", HEAVY) + "leave garde3\n fight --end"))
    assert all(f"№{entry}" in text for entry in wounds)
    for told in (
        "Round 2.",
        "Round 3.",
        "All 10 attacks draw blood. Kade does the most harm: 12 points of damage.",
        "Garde 1 is down.",
        "Garde 3 has left the fight.",
        "with 6 points of damage for Le Jardinier and 3 for Garde 2.",
        "On the party's side, Kade is still standing, with 6 points of damage.",
        "Ines does not have a scratch",
    ):
        assert text.count(told) == 1


def test_a_resumed_fight_has_one_first_blood_and_one_end(gm):
    gm.play("fight kade garde1\n" + shot("kade", "garde1", GRAZE) + "session end")
    gm.play("session start --resume\n" + shot("garde1", "kade", HEAVY) + "fight --end")
    text = story(gm, 1) + story(gm, 2)
    assert text.count("First blood") == text.count("The fight ends") == 1
    assert "picks up again" in text
    assert "heaviest" not in text


def test_a_fight_that_a_new_session_ends_has_an_ending(gm):
    gm.play("fight kade garde1\n session end\n session start")
    assert "The fight hangs in the balance." in story(gm, 1)
    assert "Last session's fight goes no further." in story(gm, 2)


def test_a_fight_ends_when_the_last_adversary_leaves(gm):
    text = story(gm.play("fight kade garde1 --dice 9,1\n leave garde1\n leave kade"))
    assert "The fight ends. Garde 1 has left the fight." in text


def test_a_fight_with_no_adversary_standing_is_decided_though_nobody_ended_it(gm):
    gm.play("fight kade garde1\n" + shot("kade", "garde1", HEAVY) * 2 + "session end")
    recap = gm.text("recap 1")
    assert "The fight ends. Garde 1 is down." in recap
    assert not re.search("in the balance|is not over", recap)
    assert (
        "fight" not in story(gm.play("session start\n scene Dawn\n note Rain."), 2).split("##")[-1]
    )


def test_an_ally_is_on_the_partys_side_even_after_a_stray_blow(gm):
    gm.play("edit jardinier --ally\n fight kade garde1 jardinier\n" + shot("garde1", "kade", GRAZE))
    text = story(gm.play(shot("kade", "jardinier", GRAZE)))
    assert "Kade and Le Jardinier face Garde 1" in text


def test_an_ally_who_fells_one_of_the_group_does_not_keep_the_fight_open(gm):
    gm("edit jardinier --ally")
    gm.play("fight kade jardinier garde1 garde2\n" + shot("kade", "garde1", HEAVY) * 2)
    recap = gm.play(shot("jardinier", "garde2", HEAVY) * 2 + "session end").text("recap")
    assert "Kade and Le Jardinier face Garde 1 and Garde 2" in recap
    assert not re.search("in the balance|is not over", recap + gm.text("brief"))


def test_a_sheet_with_no_side_is_given_none_whoever_it_strikes(gm):
    with Application(gm.path, gm.world) as application:
        application.record(GM, Add(DystopieSheet("Ancien", npc=True, physical={"Force": 2})))
    assert gm.sheet("ancien")["side"] is None
    text = story(gm.play(f"fight kade ancien garde1\n attack ancien kade force {GRAZE}"))
    assert re.search(r"Kade faces Garde 1\..*Ancien is in it too", text)


def test_an_amended_test_with_no_label_is_told_in_a_sentence(gm):
    roll = gm(f"roll kade force esquive {MISS}")["entry"]
    text = story(gm.play(f"amend {roll} kade force tir"))
    assert re.search(r"Kade \w+.* Tir|Tir.*Kade \w+", text)
    assert "Force / Tir" not in text


def test_a_group_and_its_misses_take_one_sentence(gm):
    gm("fight kade garde --dice 9,4,3,2,1")
    text = story(gm.play("next\n".join(shot(f"garde{n}", "kade", MISS) for n in (1, 2, 3))))
    assert "Kade faces Garde 1, 2, 3 and 4" in text
    assert text.count("Garde 1, 2 and 3") == 1
    assert "misses" not in text


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("dose kade adr\n dose ines adr", "Kade and Ines take a dose of Adrénaline."),
        ("wound garde1 5\n wound garde2 5", "Garde 1 and Garde 2 go down."),
        ("wound kade 1\n wound ines 1", "Kade and Ines each take 1 point of damage."),
        ("wound kade 1\n wound kade 1", "Kade takes 2 points of damage."),
        ("wound kade 1\n wound ines 2\n heal kade\n heal ines", "Kade and Ines recover fully."),
        (
            "fight kade garde1\n act kade simple pulls the cable",
            "Kade acts: “pulls the cable.”",
        ),
        ("rest kade\n rest garde1", "Kade and Garde 1 take a rest."),
        (
            f"call all force esquive\n answer kade {GRAZE}\n answer ines {MISS}",
            "A test of Esquive: Kade makes it. Ines falls short.",
        ),
    ],
)
def test_like_entries_are_told_together(gm, script, told):
    assert told in story(gm.play(script))


def test_a_note_between_like_entries_keeps_them_apart(gm):
    text = story(gm.play("dose kade adr\n note Later\n dose ines adr"))
    assert text.index("Kade takes") < text.index("Later") < text.index("Ines takes")


def test_a_late_defence_is_told_with_the_attack_that_it_stops(gm):
    attack = gm.play("fight kade garde1")(shot("garde1", "kade", GRAZE))["entry"]
    text = story(gm.play(f"defend kade force esquive --against {attack} {GRAZE}"))
    assert re.search("Kade (holds off|defends in time)", text)
    assert "damage" not in text


def test_a_defence_gets_no_credit_for_an_attack_that_missed_anyway(gm):
    text = story(gm.play(f"defend kade force esquive {GRAZE}\n" + shot("garde1", "kade", MISS)))
    assert "misses" in text


def test_a_power_and_its_attack_are_one_sentence(gm):
    text = story(gm.play(f"attack kade garde1 force tir --power onde {GRAZE}"))
    assert "Kade turns Onde on Garde 1, who takes 3 points of damage. Kade spends 1 point" in text


def test_the_french_elides_and_contracts(gm):
    gm.play("dose kade adr\n wound kade 3\n heal kade 2\n fight kade jardinier")
    text = story(gm.play(shot("kade", "jardinier", GRAZE) * 3), language="fr")
    for told in ("une dose d'Adrénaline", "2 points de dégâts en moins", "2 coups au Jardinier"):
        assert told in text


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_page_holds_no_hint_for_the_gm(gm, language):
    gm.play("fight kade garde1 --dice 9,1\n wound garde1 5\n next")
    page = Gm(gm.path, language).text("recap --format html")
    assert not re.search("takes them out|ôte du combat", page)


def test_wording_varies_but_the_same_log_always_reads_the_same(gm):
    gm.play(shot("kade", "jardinier", GRAZE) * 8)
    assert len(set(re.findall("(.*points of damage.*?) `", story(gm)))) > 1
    assert story(gm) == story(gm)


def test_every_fight_of_a_simulated_campaign_that_begins_has_an_ending(tmp_path):
    simulate(tmp_path / "long.greffe", "dystopie", 1)
    text = story(Gm(tmp_path / "long.greffe"), 1)
    begun = re.findall("A fight breaks out|It comes to blows", text)
    assert len(re.findall("The fight (?:ends|hangs)", text)) == len(begun) > 0


def test_the_next_recap_recalls_the_last_fight_alone_and_names_the_adversary(gm):
    gm.play("fight kade garde1\n fight --end\n fight kade jardinier\n leave jardinier")
    text = story(gm.play("fight --end\n session end\n session start"), 2)
    assert text.count("The fight ends") == 1
    assert "Le Jardinier has left the fight." in text
