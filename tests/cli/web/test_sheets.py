"""What the Sheets tab would save, given the changes that its page sends."""

import json

import pytest

from greffe.domain.games import GAMES
from greffe.replays.actions.register import read_action
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from support.screen import parsed
from support.server import Server, fresh_nonce, refusal

RICH = {
    "hyde": """
        add Voss --npc --secret --rank champion --talent Fencing=2 --gear Cane=1 --recurring
        add Cabman --npc
    """,
    "dystopie": """
        edit kade --weapon "Fusil=4,shooting,Agilité/Tir" --defence Agilité/Esquive
        add Voss --npc --secret --physical Force=3 --skill Tir=5 --implant Eye --ally
    """,
}


def drawn(server, shown, changes=None):
    body = {"shown": shown, "changes": changes or {}}
    return parsed(server.gm.post("screen/sheets", json=body).json()["html"])


def typed(tab, selector, value):
    control = tab.find(f".//*{selector}")
    return {control.get("name"): {"over": control.get("data-over"), "value": value}}


def saving(tab):
    form = tab.find(".//form[@data-saves]")
    return {"action": json.loads(form.get("data-action")), "seen": form.get("data-seen")}


def id_of(server, name):
    people = drawn(server, "").findall(".//button[@class='person']")
    return next(one.get("data-sheet") for one in people if one.findtext(".//b") == name)


@pytest.mark.parametrize("game", GAMES)
def test_every_sheet_is_saved_whole_and_refused_once_it_has_changed(game, request):
    gm = request.getfixturevalue(game).play(RICH[game])
    with Application(gm.path) as application:
        cast = [view.character for view in application.view(GM).sheets().sheets]
    with Server(gm.path) as server:
        for character in cast:
            tab = drawn(server, character.id)
            assert read_action(game, saving(tab)["action"]).sheet == character.sheet
            first, second = (
                saving(drawn(server, character.id, typed(tab, "[@name='about']", about)))
                | {"nonce": fresh_nonce()}
                for about in ("Tall", "Short")
            )
            assert server.gm.post("actions", json=first).status_code == 200
            assert refusal(server.gm.post("actions", json=second)) == (409, "changed")


def test_a_weapons_test_follows_a_skill_that_is_renamed(dystopie):
    with Server(dystopie.play(RICH["dystopie"]).path) as server:
        kade = id_of(server, "Kade")
        renaming = typed(drawn(server, kade), "[@value='Tir']", "Visée")
        sheet = saving(drawn(server, kade, renaming))["action"]["sheet"]
    assert sheet["weapon_tests"] == {"Fusil": {"characteristic": "Agilité", "skill": "Visée"}}


def test_a_rules_refusal_is_drawn_in_its_row(hyde):
    hyde("edit ada --talent Locks=1 --hobby Chess=0 --hobby Birds=0")
    with Server(hyde.path) as server:
        tab = drawn(server, "ada", typed(drawn(server, "ada"), "[@value='Birds']", "locks"))
    (row,) = tab.findall(".//p[@class='fault']/..")
    assert row.find("input").get("value") == "locks"
    assert "disabled" in tab.find(".//button[@class='primary']").attrib


def test_a_new_players_sheet_borrows_no_secret_word(dystopie):
    dystopie.play("add Voss --npc --secret --skill Zebra=5\nadd Rat --npc --physical Okapi=1")
    with Server(dystopie.path) as server:
        player, adversary = (
            {box.get("value") for box in drawn(server, shown).iter("input")}
            for shown in ("new-player", "new-adversary")
        )
    assert "Tir" in player
    assert player.isdisjoint({"Zebra", "Okapi"})
    assert adversary >= {"Zebra", "Okapi"}
