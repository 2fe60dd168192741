"""What the GM's screen says before an action, and of one afterwards."""

import re

import pytest

from greffe.cli.web.forms.model import shortcut
from support.screen import action_of, buttons, form_of, parsed, piece, submit
from support.server import Server

TOO_LATE = "session end\nsession start --resume"


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def latest(link):
    return piece(link, "evening").find(".//li")


def preview(link, action, **more):
    return parsed(link.post("preview", json={"action": action, **more}).json()["html"])


def overturned(gm, entry):
    gm(f"dispute {entry} Unfair")
    gm.act({"type": "verdict", "entry": entry, "upheld": False, "text": "So it is"})
    return piece(gm, f"entry?entry={entry}")


def test_an_overturned_joker_opens_on_taking_it_back_and_leads_to_its_test(hyde):
    with Server(hyde.play("ada m 12 3,4\njoker ada 5").path) as server:
        opened = overturned(server.gm, 4)
        (fold,) = opened.findall(".//details[@open]")
        assert "Haine 4 → 2" in text_of(fold)
        assert "Joker spent → Joker ready" in text_of(fold)
        assert opened.find(".//button[@data-audit='3']") is not None


@pytest.mark.parametrize(("entry", "gauge"), [(4, 3), (3, 2)])
def test_an_overturned_roll_out_of_reach_offers_all_that_it_did_as_a_fix(hyde, entry, gauge):
    hyde.play(f"ada m 12 3,4 --charged\njoker ada 1\n{TOO_LATE}")
    with Server(hyde.path) as server:
        gm = server.gm
        fix = overturned(gm, entry).find(f".//form[@id='fix-{entry}']")
        assert f"Haine 5 → {gauge}" in text_of(fix)
        submit(gm, fix)
        assert gm("sheet ada")["gauge"] == gauge
        assert piece(gm, f"entry?entry={entry}").find(f".//form[@id='fix-{entry}']") is None


def test_other_terms_for_a_test_count_for_its_joker_too(hyde):
    hyde.play(f"ada m 12 3,4 --charged\njoker ada 4\n{TOO_LATE}")
    with Server(hyde.path) as server:
        form = overturned(server.gm, 3).find(".//form[@id='suppose-3']")
        same = preview(server.gm, action_of(form), supposes=3)
        assert "nothing to put right" in text_of(same)
        easier = preview(server.gm, action_of(form, {"dd": "11"}), supposes=3)
        assert "Haine 5 → 4" in text_of(easier)


def test_unwritten_acts_are_told_before_the_session_ends(hyde):
    with Server(hyde.play("up ada 6 --why x").path) as server:
        gm = server.gm
        column = form_of(piece(gm, "panel?name=scenario"), "session.end")
        for place in (column, piece(gm, shortcut("", "session.end").route)):
            assert "Ada Quinn: 3 acts still to write" in text_of(place)
        write = piece(gm, buttons(column)["Write act 1 of 3"]).find(".//form")
        for act in ("A theft", "A lie", "A fire"):
            entry = gm.act(action_of(write, {"text": act})).json()["entry"]
        assert "to write" not in text_of(piece(gm, "panel?name=scenario"))
        shown = text_of(preview(gm, {"type": "reveal", "entry": entry}))
        assert "Ada Quinn · 3 hidden acts → 2 hidden acts" in shown


def test_each_transformation_has_its_own_contagion(hyde):
    hyde.play("rules contagion-chains true\nup theo 5 --why x\nup ada 6 --why x")
    with Server(hyde.path) as server:
        theo, ada, _rise = map(text_of, latest(server.gm).findall("div"))
    assert theo.startswith("Theo Sutcliffe becomes Hyde")
    assert re.findall(r"\d → \d", ada) == ["7 → 8", "2 → 3", "2 → 3"]
    assert re.findall(r"\d → \d", theo) == ["3 → 4", "3 → 4"]


def test_an_edit_says_what_changed_to_whoever_may_see_it(dystopie):
    with Server(dystopie.path) as server:
        gm = server.gm
        gm("edit kade --skill Tir=8")
        assert text_of(latest(gm)) == "Kade: the sheet changes. Skills: Tir 6 → Tir 8"
        gm("edit kade --about OOPS")
        gm("undo")
        assert "OOPS" not in text_of(piece(gm, "evening"))
        entry = gm("edit milicien --skill Mêlée=9")["entry"]
        assert text_of(latest(gm)) == "Milicien: the sheet changes."
        assert "Mêlée" not in server.table.get(f"audit?entry={entry}").text
        own = piece(gm, f"entry?entry={entry}").find(".//*[@class='veil secret']")
        assert "Mêlée 5 → Mêlée 9" in text_of(own)


@pytest.mark.parametrize(("lang", "day"), [("en", "1 March 2026"), ("fr", "1er mars 2026")])
def test_a_date_is_in_words(hyde, lang, day):
    with Server(hyde.play("session end\nsession start Fog --date 2026-03-01").path) as server:
        for route in ("evening?", "panel?name=afterwards&"):
            shown = text_of(piece(server.gm, f"{route}lang={lang}"))
            assert day in shown
            assert "2026-" not in shown
        assert "2026-" not in text_of(piece(server.gm, f"past?text=Fog&lang={lang}"))


def test_the_drawer_warns_of_an_attack_out_of_turn_and_gives_undo(dystopie):
    with Server(dystopie.play("fight kade nyx --dice 10,1").path) as server:
        nyx = server.gm("sheet nyx")["id"]
        drawer = piece(server.gm, shortcut("", "dystopie.attack", who=nyx).route)
        assert "It is not Nyx's turn." in text_of(drawer)
        assert drawer.find(".//form").get("data-undoable")


def test_points_are_taken_away_and_a_sealed_reserve_stays_sealed(dystopie):
    with Server(dystopie.play("add Voss --npc --corpus 2").path) as server:
        gm = server.gm
        for name in ("Voss", "Kade"):
            sheet = next(one for one in gm.state()["sheets"] if one["name"] == name)
            drain = {"type": "dystopie.drain", "who": sheet["id"], "points": {"corpus": 1}}
            for _point in range(sheet["corpus"]):
                assert gm.act(drain).status_code == 200
            assert gm.act(drain).json()["error"]["code"] == "not_enough_points"
        public = {one["name"]: one["corpus"] for one in server.table.state()["sheets"]}
        assert (public["Voss"], public["Kade"]) == (None, 0)
        assert gm("verify")["ok"]
        assert "opened" not in server.table.get("log").text


def test_a_joker_moves_the_gauge_once(hyde):
    hyde.play("roll ada mental --dd 11 --charged --dice 1,3\njoker ada --die 1 --dice 3")
    with Server(hyde.path) as server:
        assert re.findall(r"\d → \d", text_of(latest(server.gm))) == ["3 → 5"]
