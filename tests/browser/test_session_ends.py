"""From the end of one session to the opening of the next."""

import pytest
from playwright.sync_api import expect

from support.browsers import serious_findings
from support.hands import Mouse


@pytest.mark.parametrize(("game", "who"), [("hyde", "ada"), ("dystopie", "kade")])
def test_a_session_ends_in_words_is_sent_and_opens_the_next(gather, request, game, who):
    gm = request.getfixturevalue(game)
    room = gather(gm.play(f"scene The quay\nnote --secret A key\nnote Phenol --to {who}"))
    page, phone, display = room.gms_page(), room.seat(gm(f"sheet {who}")["id"]), room.display()
    hand, line = Mouse(page), page.get_by_role("textbox", name="The quay")
    hand.press("#ending summary", "#end-session button")
    line.fill("Fog on the")
    page.reload()
    expect(line).to_have_value("Fog on the")
    line.fill("Fog on the river")
    hand.write("[name=summary]", "They fled")
    for way_out in ("[data-copies-message]", "#for-all .primary"):
        hand.press(way_out)
        expect(page.locator(".lines .refusal")).to_contain_text("not in the recap yet")
        expect(page.locator(".lines button")).to_be_focused()
    expect(page.locator(".message.copied")).to_have_count(0)
    hand.press(".lines button")
    message = page.locator(".message").first
    expect(message.locator("textarea")).to_contain_text("Fog on the river")
    expect(line).to_have_value("Fog on the river")
    expect(page.locator(".lines")).to_be_hidden()

    for memory in ("The cold", "The smell"):
        phone.locator("#memory textarea").fill(memory)
        phone.locator("#memory button").click()
        expect(phone.locator("#memory textarea")).to_have_text(memory)
    expect(page.locator(".feed")).to_contain_text("remembers: “The smell”")
    expect(message.locator("textarea")).to_contain_text("The smell")
    expect(message.locator("textarea")).not_to_contain_text("The cold")
    for gone in ("The cold", "eworded by the GM"):
        expect(phone.locator(".feed")).not_to_contain_text(gone)
        for path in ("log", "book", "notebook"):
            assert gone not in phone.evaluate("async (p) => (await fetch(p)).text()", path)
    expect(phone.locator("#memory a")).to_have_attribute("href", "recap?session=1")
    display.locator("#replay").click()
    expect(display.locator("#replay-1 .play")).to_have_text("Pause")
    display.go_back()

    hand.press("[data-copies-message]")
    expect(message.get_by_text("Copied")).to_be_visible()
    line.clear()
    page.keyboard.press("Control+V")
    copied = line.input_value()
    line.fill("Fog on the river")
    assert "They fled" in copied
    assert "A key" not in copied
    assert "Phenol" not in copied
    with page.expect_download() as download:
        hand.press(f"[aria-label^='Their book'][aria-label*='{who}' i]")
    book = download.value.path().read_text(encoding="utf-8")
    assert "Phenol" in book
    assert "A key" not in book
    assert serious_findings(page) + serious_findings(phone) == []

    hand.press(".tabs [data-tab=play]", ".listeners summary", ".listeners label")
    expect(page.locator("#write [value=note]")).not_to_be_checked()
    hand.press("#start-session .primary")
    expect(page.locator("#write [value=note]")).to_be_checked()
    expect(display.locator("#previously")).to_contain_text("They fled")
    expect(phone.locator("#memory")).to_have_count(0)
    expect(page.locator(".brief")).to_contain_text("A key")
    hand.press("#dismiss-brief")
    expect(page.locator(".brief")).to_be_hidden()
    hand.press("[data-form=brief]")
    expect(page.locator("#drawer")).to_contain_text("They fled")
    page.go_back()
    expect(page.locator("#drawer")).to_be_hidden()

    hand.press(".tabs [data-tab=afterwards]")
    page.select_option("#which-session", "1")
    line.fill("Fog on the Thames")
    hand.write("[name=summary]", "")
    hand.press(".lines button")
    expect(display.locator("#previously li")).to_have_text(["Fog on the Thames"])
    room.server.gm("dice 1d6")
    expect(display.locator("#previously")).to_have_count(0)
    expect(display.locator(".latest")).to_be_visible()
