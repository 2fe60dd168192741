"""Dystopie on the GM's board, between fights and in them."""

import json

import pytest
from playwright.sync_api import expect

from support.browsers import serious_findings
from support.gm import Gm

GUARD = "Milicien de la corporation"
PLAYER = (
    "--physical Agilité=3 --mental Volonté=2 --skill Esquive=5 --corpus 2 --spiritus 1"
    " --health 9 --defence Agilité/Esquive --weapon Couteau=1"
)
CAST = f"""
    add Kade {PLAYER} --skill Tir=6
    add Nyx {PLAYER}
    add Oskar {PLAYER}
    add Vesna {PLAYER}
    add Brandt --npc --secret --physical Force=3 --skill Tir=7 --health 12 \
        --weapon Canon=2,shooting,Force/Tir
    add "{GUARD}" --npc --count 3 --physical Force=2 --health 6
    session start
    scene Les docks
    introduce brandt --as Colosse
"""
FIGHT = f"""
    fight colosse kade nyx oskar vesna "{GUARD} 1" "{GUARD} 2" "{GUARD} 3" --dice 10,9,8,7,6,5,4,3
"""


@pytest.fixture
def screen(gather, tmp_path):
    """Gives the server, and the board on a small laptop."""

    def after(script=""):
        room = gather(Gm.new(tmp_path / "board.greffe", "dystopie").play(CAST + script))
        page = room.gms_page()
        page.set_viewport_size({"width": 1366, "height": 650})
        expect(page.locator("[data-link=live]")).to_have_count(1)
        return room.server, page.locator("[data-part=board]")

    return after


def card(board, name):
    return board.locator(f".card:has(h3:has-text('{name}'))")


def press(within, name, role="button"):
    control = within.get_by_role(role, name=name)
    expect(control).to_be_in_viewport()
    control.click()


def record(within, name):
    """Press a button, and give the action that it sent, which must have been accepted."""
    with within.page.expect_response("**/actions?*") as exchange:
        press(within, name)
    assert exchange.value.ok, exchange.value.text()
    expect(within.page.locator("[aria-busy]")).to_have_count(0)
    return json.loads(exchange.value.request.post_data)["action"]


def test_a_test_is_called_in_three_presses_and_rolled_for_its_player(screen):
    _server, board = screen()
    kade = card(board, "Kade")
    expect(card(board, "Vesna")).to_be_in_viewport(ratio=1)
    press(kade, "Agilité")
    expect(kade.locator("[name=skill]:checked")).to_have_count(0)
    expect(kade.get_by_role("spinbutton", name="Spiritus")).to_have_count(0)
    press(kade, "Tir", "radio")
    expect(kade.locator(".preview:visible")).to_contain_text("Throw 3 dice")
    assert serious_findings(board.page) == []
    called = record(kade, "Call for it")["test"]
    assert (called["characteristic"], called["skill"]) == ("Agilité", "Tir")
    press(kade, "With points or physical dice")
    press(kade.locator("form[data-pane]:visible"), "Corpus +1")
    expect(kade.locator(".preview:visible")).to_contain_text("Throw 4 dice")
    record(kade.locator("form[data-pane]:visible"), "Roll")
    expect(kade.locator(".waits")).to_have_count(0)
    record(kade, "Corpus −1")
    expect(kade).to_contain_text("Corpus 0/2")
    record(kade, "Corpus +1")
    record(kade, "Corpus +1")
    expect(kade).to_contain_text("Corpus 2/2")
    record(kade, "Damage +1")
    expect(kade).to_contain_text("Damage 1/9")
    record(board.page.locator(".toast"), "Undo")
    expect(kade).to_contain_text("Damage 0/9")


def test_everyone_rolls_with_the_skill_if_they_have_it_and_then_fights(screen):
    _server, board = screen()
    press(board, "Everyone rolls")
    press(board, "Agilité", "radio")
    press(board, "Tir", "radio")
    tests = [call["test"] for call in record(board, "Call for it")["actions"]]
    assert [test.get("skill") for test in tests] == ["Tir", None, None, None]
    press(board, "Start a fight")
    record(board, "Roll initiative")
    expect(board.locator(".fighter")).to_have_count(5)


def test_an_adversary_attacks_and_the_turn_passes_in_three_presses(screen):
    server, board = screen(FIGHT)
    expect(card(board, f"{GUARD} 3")).to_be_in_viewport(ratio=1)
    expect(board.locator(".weapon")).to_contain_text("97")
    assert serious_findings(board.page) == []
    press(board, "Nyx", "radio")
    attack = record(board, "Canon")
    assert (attack["characteristic"], attack["skill"]) == ("Force", "Tir")
    record(board, "Next turn")
    expect(card(board, "Kade")).to_have_attribute("aria-current", "step")

    for _press in range(4):
        board.get_by_role("button", name="Next turn").click()
    expect(card(board, f"{GUARD} 1")).to_have_attribute("aria-current", "step")
    server.gm("next", "next", "next")
    expect(board.get_by_role("radio", name="Nyx")).to_be_checked()
    server.gm("wound nyx 9")
    expect(board.get_by_role("radio", name="Kade")).to_be_checked()


def test_a_weapon_with_no_test_asks_for_one_once(screen):
    _server, board = screen(FIGHT + "next")
    press(board, f"{GUARD} 2", "radio")
    press(board, "Couteau")
    expect(card(board, "Kade").locator("[name=skill]:checked")).to_have_count(0)
    press(board, "Agilité", "radio")
    press(board, "Tir", "radio")
    first = record(board.locator("form[data-pane]:visible"), "Attack")
    expect(board.locator(".weapon")).to_contain_text("Agilité / Tir")
    again = record(board, "Couteau")
    assert again["skill"] == "Tir"
    assert again["target"] == first["target"]
    expect(card(board, f"{GUARD} 2")).to_have_id(f"card-{first['target']}")


def test_a_hit_may_be_defended_and_the_curtain_covers_what_dice_have_not_used(screen):
    server, board = screen(FIGHT)
    colosse = card(board, "Colosse")
    expect(colosse).to_contain_text("Brandt", use_inner_text=True)
    board.page.keyboard.press("F2")
    for secret in ("Brandt", "Canon", "/12"):
        expect(colosse).not_to_contain_text(secret, use_inner_text=True)
    server.gm("attack colosse kade --weapon canon --dice 1,2,9")
    expect(colosse).to_contain_text("Canon", use_inner_text=True)
    expect(colosse).to_contain_text("Kade may still defend")
    assert record(colosse, "Defend for them")["skill"] == "Esquive"
    expect(colosse).not_to_contain_text("may still defend")

    board.page.keyboard.press("F2")
    press(colosse, "More for Colosse")
    colosse.get_by_label("Plays after").select_option(label="After Nyx")
    record(colosse, "Delay")
    expect(board.locator(".fighter h3").nth(2)).to_have_text("Colosse")
    server.gm("attack kade colosse agilité tir --weapon couteau --dice 1,1,9")
    press(board, "Defend after all")
    press(board, "No skill", "radio")
    assert record(board.locator("form[data-pane]:visible"), "Defend")["against"]
    expect(board.locator(".late")).to_have_count(0)


def test_upkeep_is_under_the_dots_and_a_split_party_has_one_order(screen):
    server, board = screen("""
        define power Lecture --kind psyconscience --cost 1
        define drug Flash --extra 1 --scenes 1 --addiction 3
    """)
    kade = card(board, "Kade")
    for name, shown in [
        ("Wound", "Damage 1/9"),
        ("Heal everything", "Damage 0/9"),
        ("Lecture", "Spiritus 0/1"),
        ("Flash", "under Flash"),
    ]:
        press(kade, "More for Kade")
        record(kade, name)
        expect(kade).to_contain_text(shown)
    press(board, "Rest")
    record(board, "Take the rest")
    expect(kade).to_contain_text("Spiritus 1/1")

    server.gm("fight kade colosse nyx --dice 9,5,1", "cut Toits --with nyx")
    expect(board.locator(".fighter h3")).to_have_text(["Kade", "Colosse", "Nyx"])
    expect(card(board, "Nyx").locator(".asides")).to_contain_text("Toits")
    press(board, "Reinforcements")
    press(board, f"{GUARD} 1", "checkbox")
    record(board, "Join the fight")
    expect(board.locator(".fighter")).to_have_count(4)
    record(board, "End the fight")
    server.gm("session end")
    expect(kade.get_by_role("button", name="Agilité")).to_be_disabled()


def test_the_board_warns_beforehand(screen):
    server, board = screen()
    press(board, "Start a fight")
    expect(board.get_by_text("No foe")).to_be_hidden()
    press(board, "Colosse", "checkbox")
    expect(board.get_by_text("No foe")).to_be_visible()

    server.gm(FIGHT.strip(), "attack colosse kade --weapon canon --dice 1,2,9")
    expect(board.locator("#next-turn")).to_contain_text("Still choosing: Kade")
    expect(board.locator(".attacks")).to_contain_text("Colosse has no complex action left")
    assert serious_findings(board.page) == []
    record(board, "Canon")
    assert record(board.page.locator(".toast"), "Undo")["type"] == "undo"


def test_a_skill_is_raised_from_the_turn_order_in_three_presses(screen):
    server, board = screen(FIGHT)
    card(board, "Kade").get_by_role("button", name="Kade", exact=True).click()
    sheets = board.page.locator("#sheets")
    press(sheets, "Tir +1")
    press(sheets, "Save")
    expect(board.page.locator(".feed").first).to_contain_text("Tir 6 → Tir 7")
    assert server.gm("sheet kade")["skills"]["Tir"] == 7


def test_a_fight_that_starts_leaves_no_pane_open(screen):
    server, board = screen()
    press(board, "Start a fight")
    server.gm("fight kade colosse")
    expect(board.locator(".fighter")).to_have_count(2)
    expect(board.locator("[data-pane]:visible")).to_have_count(0)


def test_the_demos_ally_is_no_adversary_and_its_sentries_are_armed(gather, demo):
    gm = demo("dystopie").play('scene "The first car"\nfight kade "Sentry 1" --dice 1,10')
    page = gather(gm).gms_page()
    expect(page.locator("h4:text-is('Allies') + ul")).to_contain_text("Ione")
    expect(page.locator(".weapon")).to_contain_text("Pulse rifle")
