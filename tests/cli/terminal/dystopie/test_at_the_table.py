"""Sides, usual tests, delaying, the free defence, and a mark's rounds."""

import pytest

from greffe.domain.basics.notices import Refusal
from greffe.replays.application.roles import EVERYONE
from greffe.replays.application.service import Application
from support.gm import Gm
from support.seats import send

NONCE = "ab" * 16
FELLING = "attack rat kade --weapon crocs --dice 1,9"


@pytest.fixture
def gm(tmp_path):
    """Rat plays, then Kade, then Nyx. One bite fells Kade."""
    return Gm.new(tmp_path / "fight.greffe", "dystopie").play("""
        add Kade --physical Agilité=2 --skill Esquive=5 --defence agi/esq --health 3
        add Nyx --physical Agilité=2
        add Rat --npc --physical Museau=2 --skill Morsure=5 --skill Fuite=5 \
            --weapon "Crocs=3,melee,Museau/Morsure" --defence Museau/Fuite
        session start
        fight rat kade nyx --dice 9,5,1
    """)


def flashes(gm):
    with Application(gm.path) as application:
        return [row.number for row in application.view(EVERYONE).feed(None, 40).rows if row.flashes]


def is_told_down(gm):
    return "DOWN" in gm.text("sheet kade")


def test_a_hit_player_is_not_down_until_the_turn_passes(gm):
    assert gm.warnings(FELLING) == []
    assert (is_told_down(gm), flashes(gm)) == (False, [])
    passed = gm("next")
    assert [warning["code"] for warning in passed["warnings"]] == ["health_reached"]
    assert (is_told_down(gm), flashes(gm)) == (True, [passed["entry"]])
    with pytest.raises(Refusal) as refusal:
        send(gm, "c2", f"defend kade --against {passed['entry'] - 1}", NONCE)
    assert refusal.value.code == "forbidden"


@pytest.mark.parametrize(
    "closing", ["fight --end", "scene Quai", "leave kade", "act kade simple x"]
)
def test_whatever_closes_the_choice_tells_the_fall(gm, closing):
    entry = gm.play(FELLING)(closing)["entry"]
    assert (is_told_down(gm), flashes(gm)) == (True, [entry])


@pytest.mark.parametrize(("dice", "falls"), [("1,9", False), ("9,9", True)])
def test_a_seat_defends_against_a_hit_which_is_decided_again(gm, dice, falls):
    attack = gm(FELLING)["entry"]
    send(gm, "c2", f"defend kade --against {attack} --dice {dice}", NONCE)
    assert (gm.sheet("kade")["damage"], is_told_down(gm)) == (3 * falls, falls)
    assert (attack + 1 in flashes(gm)) == falls
    assert gm("next")["entry"] not in flashes(gm)
    assert gm.players_log()("verify")["ok"]


def test_with_no_simple_action_left_a_fall_is_told_at_once(gm):
    entry = gm.play("act kade simple plonge")(FELLING)["entry"]
    assert (is_told_down(gm), flashes(gm)) == (True, [entry])


def test_an_adversarys_usual_tests_are_sealed_and_its_side_is_not(gm):
    public, whole = gm.sheet("rat"), gm("sheet rat --gm")
    assert (public["side"], public["weapon_tests"], public["defence"]) == ("foe", {}, None)
    assert whole["defence"] == {"characteristic": "Museau", "skill": "Fuite"}
    log = gm.players_log("before.jsonl").path.read_text()
    assert not any(word in log for word in ("Museau", "Crocs", "Fuite"))
    gm.play("edit rat --defence museau/morsure\n defend rat\n edit rat --open")
    opened = gm.players_log().sheet("rat")
    assert opened["defence"] == opened["weapon_tests"]["Crocs"] == whole["weapon_tests"]["Crocs"]


def test_a_usual_test_must_be_on_the_sheet_and_leaves_with_its_skill(gm):
    assert "Museau" not in gm.refused("edit rat --defence Aile/Vol").message
    assert gm.play("edit kade --drop Esquive").sheet("kade")["defence"] is None
    assert "no test" in gm.refused("defend kade").message


def test_with_no_usual_defence_the_last_one_is_offered(gm):
    with Application(gm.play("defend nyx agi").path) as application:
        assert application.table.named("nyx").usual_defence.characteristic == "Agilité"


def test_only_an_adversary_takes_a_side(gm):
    assert gm.play("add Doc --ally").sheet("doc")["side"] == "ally"
    assert gm.play("edit doc --armour 1").sheet("doc")["side"] == "ally"
    assert gm.play("edit doc --foe").sheet("doc")["side"] == "foe"
    assert gm.sheet("kade")["side"] == "party"
    assert gm.refused("edit kade --foe").code == "no_such_side"


def test_numbering_goes_on_and_tells_nothing_of_the_hidden(gm):
    gm.play("""
        add Garde --npc --secret --count 2
        add Garde --npc --secret --count 1
        add Garde --npc --count 1
        introduce garde3 --as Rat
        add Rat --npc --count 2
    """)
    names = [sheet["name"] for sheet in gm("sheet")["sheets"]]
    assert names[3:] == ["Garde 1", "Rat 2", "Rat 3", "Rat 4"]


def test_whoever_delays_their_turn_passes_it_and_gains_no_action(gm):
    delayed = gm.play("act rat complex mord")("delay rat --after kade")
    assert (delayed["order"], delayed["turn"]) == (["Kade", "Rat", "Nyx"], "Kade")
    assert gm("next")["turn"] == "Rat"
    assert gm("status")["actions"]["Rat"]["complex"] == 0
    joined = gm.play("add Doc --ally")("fight doc --dice 7")
    assert joined["order"] == ["Doc", "Kade", "Rat", "Nyx"]
    assert gm.refused("delay rat --after kade").code == "same_place"
    assert gm("amend 6 fight rat kade nyx --dice 9,4,1")["order"] == joined["order"]
    assert gm.players_log()("verify")["ok"]


def test_the_last_fighter_delays_into_the_next_round(gm):
    delayed = gm.play("next\n next")("delay nyx --after rat")
    assert (delayed["order"], delayed["turn"], delayed["round"]) == (
        ["Rat", "Nyx", "Kade"],
        "Rat",
        2,
    )


def test_a_mark_counts_neither_the_turn_it_was_put_on_in_nor_one_that_is_delayed(gm):
    gm.play("mark rat Sonné --rounds 1\n next\n next\n next\n delay rat --after kade\n next")
    assert gm.sheet("rat")["marks"] == ["Sonné"]
    assert gm.play("next").sheet("rat")["marks"] == []
