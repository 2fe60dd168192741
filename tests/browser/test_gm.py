"""The GM's screen, from an empty folder to a recap."""

import pytest
from playwright.sync_api import expect

from support.browsers import PHONE, send, serious_findings
from support.gm import Gm
from support.hands import Keyboard, Mouse, blank, button

REFUSED = "the server responded with a status of 4"


def at_the_screen(room):
    page = room.gms_page()
    expect(page.locator("#write")).to_be_visible()
    return page, Mouse(page)


def play_hyde(hand, phone):
    hand.press("#card-ada .tile", "#test-ada .primary")
    send(phone.locator("#answer"))
    expect(hand.page.locator(".feed .die").first).to_be_visible()
    gauge = hand.page.locator("#card-ada .meter b")
    after_the_roll = int(gauge.inner_text())  # A critical failure has raised it.
    hand.press("#up-ada button")
    expect(gauge).to_have_text(str(after_the_roll + 1))


def play_dystopie(hand, phone):
    hand.press(".score", "[data-pane]:visible .primary")
    send(phone.locator("#answer"))
    expect(hand.page.locator(".feed .die").first).to_be_visible()
    hand.press(button("Start a fight"), "#joining .primary")
    hand.press("#next-turn button")
    expect(hand.page.locator(".fight-heading")).to_contain_text("Round 2")
    hand.press(button("End the fight"))
    expect(hand.page.locator(button("Rest"))).to_be_visible()


@pytest.mark.parametrize("way", [Mouse, Keyboard])
@pytest.mark.parametrize(("game", "play"), [("hyde", play_hyde), ("dystopie", play_dystopie)])
def test_an_empty_folder_becomes_a_recap(gather, game, play, way):
    room = gather(None)
    hand = way(page := room.gms_page())
    hand.write("#name", "Mists")
    hand.press(f"input[value={game}]", button("Create"))
    expect(page.locator("#write")).to_be_visible()
    if game == "dystopie":
        hand.press(".tabs [data-tab=sheets]")
        hand.write(".unmade [name=name]", "Ada")
        hand.press("[data-list=physical] [data-adds]")
        hand.write("[data-list=physical] .named", "Agility")
        hand.press(".saving .primary")
        expect(page.locator(".person")).to_be_visible()
        hand.press(".tabs [data-tab=play]")
    hand.press("#start-session .primary")

    hand.press(".masthead [data-shows=phones]", "#television summary")
    table = page.get_by_role("link", name="The table's display").get_attribute("href")
    hand.press("#phones .close")
    phone = room.open(f"{table}join", PHONE)
    phone.get_by_role("button", name="Ada").tap()
    hand.press(button("Admit"))
    expect(page.locator("[data-part=connected]")).to_contain_text("1/")

    play(hand, phone)
    hand.write("#write textarea", "The bell rings")
    page.keyboard.press("Enter")
    expect(phone.locator(".feed")).to_contain_text("The bell rings")
    hand.press("#ending summary", "#end-session button")
    expect(page.locator(".words")).to_be_visible()
    with page.expect_download() as download:
        hand.press("#recap .primary")
    assert download.value.suggested_filename == "Mists-1.html"
    assert "The bell rings" in download.value.path().read_text(encoding="utf-8")


def test_a_half_written_form_outlives_other_entries_a_refusal_and_a_reload(gather, hyde):
    room = gather(hyde)
    room.excuse(REFUSED)
    page, hand = at_the_screen(room)
    hand.press("#card-ada .more-button", button("Other actions"))
    hand.press(f"#drawer {button('Make a test')}", "#drawer [value=mental]", "#drawer summary")
    hand.write(blank("dice"), "9,9")
    hand.write(blank("label"), "picking")
    room.server.gm("note A bell")
    expect(page.locator(".feed")).to_contain_text("A bell")
    page.keyboard.type(" a lock")
    hand.press(f"#drawer {button('Roll')}")
    expect(page.locator(".field:has([name=dice]) + .refusal")).not_to_be_empty()
    expect(page.locator(blank("label"))).to_have_value("picking a lock")
    page.reload()
    expect(page.locator(blank("dice"))).to_have_value("9,9")
    hand.write(blank("dice"), "3,4")
    hand.record()
    expect(page.locator(".feed")).to_contain_text("picking a lock")


def test_a_remedy_is_a_button_that_sends_it_or_opens_its_form(gather, hyde):
    room = gather(hyde.play("up mei 1 fear\nsession end\nsession start"))
    room.excuse(REFUSED)
    page, hand = at_the_screen(room)

    def undo(entry):
        opening = "async (q) => (await import('/static/dialogs.js')).openDrawer('screen/form', q)"
        page.evaluate(opening, {"fixed": '{"type":"undo"}'})
        hand.write(blank("entry"), str(entry))
        hand.press("#drawer .primary")

    gauge = hyde("sheet mei")["gauge"]
    undo(3)
    remedy = page.locator("#drawer .refusal [data-remedy]")
    expect(remedy).to_contain_text("Put the sheets right from now on: Mei")
    remedy.click()
    expect(page.locator("#e6")).to_contain_text("Mei")
    assert hyde("sheet mei")["gauge"] == gauge - 1
    page.keyboard.press("Escape")
    undo(4)
    hand.press("#drawer .refusal [data-form]")
    hand.write(blank("text"), "It was late")
    with page.expect_request("**/actions?*") as sent:
        hand.record()
    assert sent.value.post_data_json["action"]["after"] == 4
    expect(page.locator(".feed")).to_contain_text("It was late")


def test_afterwards_previews_verifies_and_backs_up(gather, hyde):
    page, hand = at_the_screen(gather(hyde.play("note A bell\nnote --secret A key")))
    hand.press(".tabs [data-tab=afterwards]")
    for form, ending in (("export", ".jsonl"), ("backup", ".greffe.bak")):
        with page.expect_download() as download:
            hand.press(f"#{form} button:has-text('Download')")
        assert download.value.suggested_filename.endswith(ending)
    hand.press(button("Verify the log"))
    expect(page.locator("#drawer")).to_contain_text("3 entries")
    page.keyboard.press("Escape")
    with page.context.expect_page() as opened:
        hand.press("#for-gm [name=preview]")
    expect(opened.value.locator("body")).to_contain_text("A key")


def test_another_campaign_leaves_no_page_on_the_last(gather, hyde, tmp_path):
    other = Gm(tmp_path / "other.greffe")
    other.world = hyde.world  # The same seed would give both campaigns one identity.
    other("new Other --game hyde --pregens")
    room = gather(hyde)
    room.excuse(REFUSED)
    phone, (forgotten, _hand) = room.seat("ada"), at_the_screen(room)
    page, hand = at_the_screen(room)
    page.on("dialog", lambda warning: warning.accept())
    hand.press(".tabs [data-tab=afterwards]", "[href^=campaigns]", "[value='other.greffe']")
    for screen in (page, forgotten):
        expect(screen.locator("header h1")).to_have_text("Other")
    expect(phone.locator(".when-gone")).to_be_visible()


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_axe_finds_nothing_serious_on_any_tab_or_drawer(gather, demo, game):
    gm = demo(game).play("note --secret A key\ndice 2d6")
    gm("fight" if game == "dystopie" else "up ada 9 fear")
    page, hand = at_the_screen(gather(gm, "fr"))
    findings = []
    for tab in ("afterwards", "prep", "play"):
        hand.press(f".tabs [data-tab={tab}]")
        expect(page.locator(f"[data-in={tab}] h2").first).to_be_visible()
        findings += serious_findings(page)
    for openers in (
        [".feed li:has(.die) > button"],
        ["[data-form=evening]"],
        [".more-button", "[data-menu]"],
        [".masthead [data-shows=phones]"],
    ):
        hand.press(*openers)
        expect(drawer := page.locator(".drawer[open]")).to_be_visible()
        drawer.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
        findings += serious_findings(page)
        page.keyboard.press("Escape")
        expect(drawer).to_have_count(0)
    page.goto(f"{page.url}campaigns")
    assert findings + serious_findings(page) == []


def test_the_curtain_covers_a_sealed_adversarys_numbers(gather, dystopie):
    page, _hand = at_the_screen(gather(dystopie.play("enter milicien")))
    force = page.get_by_role("button", name="2 Force")
    expect(force).to_be_visible()
    page.keyboard.press("F2")
    expect(force).to_be_hidden()
    expect(page.get_by_role("button", name="3 Agilité")).to_be_visible()
