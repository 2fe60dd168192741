"""What a player does every evening, in few presses, on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from support.browsers import choose, send, serious_findings, tap_in, turn_to

COUNT_TONES = """const make = AudioContext.prototype.createOscillator; window.tones = 0;
    AudioContext.prototype.createOscillator = function () { tones++; return make.call(this); };"""


def small_phone(room, who):
    page = room.seat(room.server.gm(f"sheet {who}")["id"])
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def expect_in_reach(control):
    expect(control).to_be_in_viewport(ratio=1)
    box, tabs = control.bounding_box(), control.page.locator(".tabs").bounding_box()
    assert box["y"] + box["height"] <= tabs["y"] + 1


def press(control):
    expect_in_reach(control)
    with control.page.expect_response("**/actions?*") as exchange:
        control.tap()
    answer = exchange.value.json()
    assert "error" not in answer
    return answer


def last_sent(room, who):
    commands = (
        entry["command"] for entry in room.server.sent_by(room.server.gm(f"sheet {who}")["id"])
    )
    return [command for command in commands if command["type"] != "word"][-1]


def test_a_call_is_one_press_and_its_result_comes_before_the_joker(gather, hyde):
    room = gather(hyde.play("up ada 4 --why Fear\n call ada m 9 -c"))
    ada = small_phone(room, "ada")
    expect(ada.locator(".call")).to_contain_text("If you fail, Haine rises to 7.")
    expect_in_reach(ada.locator("#answer > .primary"))
    assert serious_findings(ada) == []
    tap_in(ada.locator("#answer"), 1, 3)
    press(ada.locator("#answer > .primary"))
    for part in ("h2", ".costly", ".primary"):
        expect_in_reach(ada.locator(f".result {part}"))
    expect(ada.locator("#joker")).to_contain_text("Haine goes from 7 to 8")
    expect(ada.locator("#joker .costly")).to_have_text("Throw again and become Hyde")
    assert serious_findings(ada) == []
    ada.get_by_role("button", name="Keep this result").tap()
    ada.reload()
    ada.get_by_role("button", name="Play your Joker?").tap()
    expect(ada.locator("#joker")).to_be_visible()


def test_odds_follow_a_point_and_nothing_survives_into_the_next_call(gather, dystopie):
    room = gather(dystopie.play("call kade Agilité Tir --need 2"))
    kade = small_phone(room, "kade")
    answer, odds = kade.locator("#answer"), kade.locator("#answer .preview")
    expect(odds).to_contain_text("3 dice")
    expect(answer.get_by_role("button", name="Spiritus")).to_be_disabled()
    answer.get_by_role("button", name="Corpus").tap()
    expect(odds).to_contain_text("4 dice")
    expect(odds).to_contain_text("82")
    tap_in(answer, 6, 6)
    room.excuse("status of 403")  # A preview may ask about the call just after it has gone.
    answer.get_by_role("button", name="Decline").tap()
    expect(answer).to_have_count(0)
    room.server.gm("call kade Agilité Tir --need 2")
    expect(odds).to_contain_text("3 dice")
    kade.reload()
    assert len(press(answer.locator("> .primary"))["roll"]["dice"]) == 3
    assert room.server.gm("sheet kade")["corpus"] == 4


def test_attacking_again_is_one_press_two_with_a_point_and_defending_is_one(gather, dystopie):
    dystopie.play("edit milicien --health 99\n fight kade milicien drone --dice 10,5,1")
    room = gather(dystopie)
    gm, kade = room.server.gm, small_phone(room, "kade")
    attack = kade.locator("#attack")
    attack.get_by_label("Milicien").tap()
    choose(attack, "Agilité")
    expect(attack.locator("[name=skill]:checked")).to_have_count(0)
    choose(attack, "Tir")
    send(attack)
    first = last_sent(room, "kade")
    assert (first["weapon"], first["skill"]) == ("Pistolet", "Tir")

    gm("next", "next", "next")
    kade.reload()
    expect(attack.locator(".preview")).to_contain_text("%")
    expect_in_reach(kade.locator("#next button"))
    assert serious_findings(kade) == []
    press(attack.get_by_role("button", name="Attack Milicien"))
    assert last_sent(room, "kade") == first
    gm("next", "next", "next")
    expect_in_reach(corpus := attack.get_by_role("button", name="Corpus"))
    corpus.tap()
    assert len(press(attack.locator("> .primary"))["roll"]["dice"]) == 4

    gm("defend kade Agilité Esquive --dice 10,10,10", "next", "next", "next", "next")
    hit = gm("attack milicien kade Force Mêlée --dice 1,1")["entry"]
    expect(kade).to_have_title(re.compile(r"^\(1\) Milicien attacks you"))
    expect(kade.locator("#defend .preview")).to_contain_text("to dodge it all")
    assert serious_findings(kade) == []
    kade.locator(".threat h2").tap()  # Or else the next tap could pass for a double one.
    press(kade.locator("#defend > .primary"))
    defence = last_sent(room, "kade")
    assert (defence["against"], defence["skill"]) == (hit, "Esquive")
    expect(kade.locator(".result h2")).to_have_text(re.compile("Dodged|It still hits"))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_first_defence_is_chosen_and_rolled_with_no_scrolling(gather, dystopie, language):
    dystopie.play("fight milicien kade --dice 10,1\n attack milicien kade Force Mêlée --dice 1,1")
    kade = small_phone(room := gather(dystopie, language), "kade")
    defend = kade.locator("#defend")
    for control in ("> .primary", "> [data-sets-aside]"):
        expect_in_reach(defend.locator(control))
    choose(defend, "Agilité", "Esquive")
    expect(defend.locator(".preview")).to_contain_text("%")
    for control in (".preview", "> [data-sets-aside]"):
        expect_in_reach(defend.locator(control))
    press(defend.locator("> .primary"))
    assert last_sent(room, "kade")["skill"] == "Esquive"


def test_each_whisper_is_unread_until_it_is_read_and_chimes_unless_silenced(gather, hyde):
    room = gather(hyde.play("session end\n note --to ada First"))
    gm, ada = room.server.gm, small_phone(room, "ada")
    unread = ada.locator("[data-tab=notebook] > .badge")
    ada.evaluate(f"() => {{ {COUNT_TONES} }}")
    turn_to(ada, "sheet")
    gm("session start", "note --to ada Second", "note --to ada Second")
    expect(unread).to_have_text("3")
    assert ada.title().startswith("(3) A whisper for you")
    assert ada.evaluate("tones") > 0
    ada.locator(".needs button").tap()
    expect(ada.get_by_text("First")).to_be_visible()
    expect(unread).to_have_text("2")
    assert serious_findings(ada) == []
    ada.locator("#sound").uncheck()
    ada.reload()
    expect(unread).to_have_text("2")
    ada.evaluate(f"() => {{ {COUNT_TONES} }}")
    turn_to(ada, "evening")
    gm("call ada m 9")
    ada.get_by_role("button", name="The GM calls for a roll").tap()
    expect(ada.locator("#answer")).to_be_visible()
    assert ada.evaluate("tones") == 0
