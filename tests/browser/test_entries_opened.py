"""The evening's cards, and an entry that is opened, in a browser."""

from playwright.sync_api import expect

from support.browsers import serious_findings


def test_words_of_any_age_are_taken_back_in_two_presses(hyde, gather):
    room = gather(hyde.play("note OOPS\nsession end\nsession start"))
    page = room.gms_page()
    page.set_viewport_size({"width": 1366, "height": 650})
    drawer = page.locator("#drawer")
    page.locator("#dismiss-brief").click()
    page.locator("[data-form=evening]").click()
    drawer.get_by_role("button", name="Session 1", exact=True).click()
    drawer.locator("li", has_text="OOPS").click()

    for press in ("summary", "button"):
        control = drawer.locator(press, has_text="Take it back")
        expect(control).to_be_in_viewport(ratio=1)
        assert serious_findings(page) == []
        control.click()

    expect(drawer).to_be_hidden()
    assert "OOPS" not in room.server.get("log").text


def test_a_roll_is_disputed_overturned_and_amended(hyde, gather):
    room = gather(hyde.play("ada m 12 3,4 --charged"))
    phone, page = room.seat("ada"), room.gms_page()
    phone.locator("#e3 > button").dispatch_event("click")
    expect(phone.locator("#drawer .proofs .said")).to_be_hidden()
    phone.locator("#drawer summary", has_text="Dispute").tap()
    phone.get_by_label("What is wrong with it?").fill("It was 9")
    assert serious_findings(phone) == []
    phone.locator("#drawer .primary").tap()

    page.locator("#e3", has_text="It was 9").click()
    page.get_by_label("Your verdict").fill("So it was")
    page.get_by_role("button", name="Overturn it").click()
    page.locator("#amend-3 [name=dd]").fill("9")
    expect(page.locator("#amend-3 .preview")).to_contain_text("Haine 3 → 2")
    page.locator("#amend-3 .primary").click()

    card = page.locator(".feed li", has_text="10 against 9")
    expect(card).to_contain_text("Overturned: So it was")
    expect(page.locator("#e3")).to_have_count(0)


def test_behind_the_curtain_an_entry_opens_as_the_players_have_it(hyde, gather):
    page = gather(hyde.play("up ada 6 --why fear\nhide ada SECRET")).gms_page()
    drawer = page.locator("#drawer")
    page.locator("#curtain").click()
    page.locator("#e4").click()
    expect(drawer).to_contain_text("what Ada Quinn did as Hyde", use_inner_text=True)
    expect(drawer).to_contain_text("The curtain is drawn", use_inner_text=True)
    expect(drawer).not_to_contain_text("SECRET", use_inner_text=True)
    assert serious_findings(page) == []
    page.keyboard.press("F2")
    expect(drawer).to_contain_text("SECRET", use_inner_text=True)
