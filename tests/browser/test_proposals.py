"""Players make and change their own sheets."""

import pytest
from playwright.sync_api import expect

from support.browsers import serious_findings, turn_to
from support.gm import Gm
from support.proposals import (
    accept,
    begin_character,
    choose_portrait,
    proposal_of,
    seat_new_characters,
    send_proposal,
)

NAMES = ["Iris Holt", "Jonas Reed", "Lena Marsh", "Otto Finch"]


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_four_phones_make_characters_in_an_empty_campaign(gather, tmp_path, game):
    gm = Gm.new(tmp_path / "empty.greffe", game)
    room = gather(gm)
    seat_new_characters(room, room.gms_page(), room.server.links["table"], NAMES)
    sheets = room.server.get("state").json()["sheets"]
    assert [sheet["name"] for sheet in sheets] == NAMES
    assert len({room.server.get(f"pictures/{sheet['portrait']}").content for sheet in sheets}) == 4
    assert gm("verify")["ok"]


def test_a_sheet_outlives_a_reload_and_a_refusal_and_the_gm_may_alter_it(gather, hyde):
    room = gather(hyde)
    gm, phone = room.gms_page(), begin_character(room, room.server.links["table"], "Ada Quinn", 1)
    expect(phone.locator("[name=name]")).to_have_attribute("aria-invalid", "true")
    room.excuse("status of 413")
    phone.locator("[name=about]").fill("x" * 130_000)
    expect(phone.locator("[name=about]")).to_have_value("")
    phone.locator("[name=name]").fill("Iris")
    expect(phone.locator(".saving")).to_contain_text("Iris has no trigger yet.")
    phone.locator("[name=trigger][value=peur]").tap()
    phone.reload()
    expect(phone.locator("[value=peur]")).to_be_checked()
    assert serious_findings(phone) == []
    send_proposal(phone)
    phone.reload()
    expect(phone.locator("#waiting")).to_contain_text("Iris")
    expect(proposal_of(gm, "Iris")).to_contain_text("Peur")
    proposal_of(gm, "Iris").get_by_role("button", name="Decline it").click()
    expect(phone.locator("#declined")).to_be_visible()
    send_proposal(phone)
    proposal_of(gm, "Iris").get_by_role("button", name="See or alter").click()
    gm.get_by_role("button", name="Mental +1").click()
    gm.locator(".saving .primary").click()
    expect(phone.locator("[data-part=me]")).to_contain_text("Iris")
    assert hyde("sheet iris")["trigger"] == "peur"

    expect(phone.locator("body")).to_have_attribute("data-link", "live")
    turn_to(phone, "sheet")
    phone.locator("#propose").tap()
    expect(phone.locator("[name=mental]")).to_have_value("3")
    phone.get_by_role("button", name="Social +1").tap()
    expect(gm.locator(".place", has_text="Iris").locator(".good")).to_have_count(1)
    expect(phone.locator("#needed")).to_be_hidden()
    room.server.gm("call iris mental")
    expect(phone.locator("#needed")).to_have_text("The GM calls for a roll")
    phone.locator("#send").tap()
    expect(phone.get_by_text("Your proposal waits for the GM.")).to_be_visible()
    expect(proposal_of(gm, "Iris").locator(".gist")).to_have_text("Social: 2 → 3")
    accept(gm, "Iris")
    expect(phone.locator("#accepted")).to_be_visible()
    phone.locator("#propose").tap()
    expect(phone.locator("#send")).to_be_disabled()


def test_a_second_press_does_not_answer_the_proposal_that_slid_under_it(gather, hyde):
    room = gather(hyde)
    gm = room.gms_page()
    for name in NAMES[:2]:
        send_proposal(begin_character(room, room.server.links["table"], name))
    waiting = gm.locator(".request.proposal")
    expect(waiting).to_have_count(2)
    # However slow the machine, these clicks are at one instant.
    press = """button => button.dispatchEvent(Object.defineProperty(
        new MouseEvent("click", {bubbles: true, detail: 1}), "timeStamp", {value: 0}))"""
    for _ in range(2):
        waiting.locator(".primary").evaluate(press)
        expect(waiting).to_have_count(1)
    waiting.get_by_role("button", name="Decline it").click()
    expect(waiting).to_have_count(0)
    names = {sheet["name"] for sheet in room.server.get("state").json()["sheets"]}
    assert len(names & set(NAMES)) == 1


def test_phones_come_back_with_their_campaign(gather, hyde, tmp_path):
    other = Gm(tmp_path / "other.greffe")
    other.world = hyde.world  # The same seed would give both campaigns one identity.
    other("new Other --game hyde")
    room = gather(hyde)
    room.excuse("status of 4")
    gm, seat, proposing = room.gms_page(), room.seat("ada"), room.seat("mei")
    turn_to(proposing, "sheet")
    proposing.locator("#propose").tap()
    expect(proposing.locator("#send")).to_be_visible()
    gm.on("dialog", lambda warning: warning.accept())
    for file, link in (("other.greffe", "gone"), (hyde.path.name, "live")):
        for control in ("#menu summary", "#menu [href^=campaigns]", f"[value='{file}']"):
            gm.click(control)
        for phone in (seat, proposing):
            expect(phone.locator("body")).to_have_attribute("data-link", link, timeout=15_000)


def test_the_gms_editor_takes_a_portrait_and_keeps_it(gather, dystopie):
    page = gather(dystopie).gms_page()
    page.click(".tabs [data-tab=sheets]")
    page.click(".person:has-text('Milicien')")
    expect(page.locator("#sheets .standing")).to_be_visible()
    choose_portrait(page, 3)
    page.click(".saving .primary")
    expect(page.locator(".person img")).to_have_count(1)
    page.click(".rarer summary")
    page.get_by_role("button", name="Duplicate").click()
    page.locator(".unmade [name=about]").fill("The other one")
    page.click(".saving .primary")
    expect(page.locator(".person img")).to_have_count(2)
