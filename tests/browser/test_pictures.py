"""Pictures and letters, from the GM's writing box to the display and the phones."""

from playwright.sync_api import expect

from greffe.cli.web.pages.feed import FEED_LENGTH
from support.browsers import serious_findings, turn_to
from support.pictures import drawn, saved

_FILE = "new File([new Uint8Array(bytes)], 'map.jpg', {type: 'image/jpeg'})"
_DROP = f"""(bytes) =>
    document.dispatchEvent(new CustomEvent("greffe:picture-dropped", {{detail: {_FILE}}}))"""
_PASTE = f"""(bytes) => {{
    const clipboardData = new DataTransfer();
    clipboardData.items.add({_FILE});
    document.body.dispatchEvent(new ClipboardEvent("paste", {{clipboardData, bubbles: true}}));
}}"""


def expect_loaded(image):
    expect(image).to_be_visible()
    expect(image).to_have_js_property("naturalWidth", 64)


def send(page, text=""):
    page.locator("#write textarea").fill(text)
    page.locator("#write [aria-label=Send]").click()
    expect(page.locator("#write textarea")).to_have_value("")
    expect(page.locator("#write .filled")).to_have_count(0)


def test_a_dropped_picture_fills_the_display_until_it_is_taken_back(gather, hyde):
    room = gather(hyde)
    page, display, phone = room.gms_page(), room.display(), room.seat("ada")
    page.locator("nav [data-tab=prep]").click()
    page.evaluate(_DROP, list(drawn()))
    expect_loaded(page.locator("#write img"))
    with page.expect_response("**/panel?*name=writing*"):
        room.server.gm("note A redrawing must not empty the box")
    send(page, "The <b>quay</b>")
    expect(display.locator(".caption")).to_have_text("The <b>quay</b>")

    page.locator(".feed [data-audit]").first.click()
    expect_loaded(page.locator("#drawer img"))
    expect(page.locator("#drawer .mend")).to_contain_text("The picture leaves the display")
    hyde.play("dice 1d6\n" * (FEED_LENGTH + 1))
    display.reload()
    expect_loaded(display.locator(".scenery .whole"))
    expect(display.locator(".latest")).to_be_visible()
    phone.locator("header .picture").tap(position={"x": 40, "y": 30})
    expect_loaded(phone.locator("#viewer img"))

    page.locator("#drawer summary", has_text="Take it back").click()
    page.locator("#drawer .costly").click()
    expect(display.locator(".scenery img, .caption *")).to_have_count(0)
    expect(phone.locator("img[src]")).to_have_count(0)


def test_a_whispered_picture_is_not_fetched_until_its_listener_uncovers_it(gather, hyde):
    room = gather(hyde)
    page, phone, others = room.gms_page(), room.seat("ada"), [room.seat("mei"), room.display()]
    fetched = []
    for reader in (phone, *others):
        reader.on("request", lambda sent: "/pictures/" in sent.url and fetched.append(sent.url))
    page.locator(".listeners summary").click()
    page.locator("#write [value=ada]").check()
    page.evaluate(_PASTE, list(drawn()))
    expect_loaded(page.locator("#write img"))
    send(page)
    turn_to(phone, "notebook")
    expect(phone.locator(".whisper.unread")).to_be_visible()

    page.locator(".scenario .picture").click()
    expect_loaded(page.locator("#viewer img"))
    page.keyboard.press("F2")
    expect(page.locator("img:visible")).to_have_count(0)
    assert fetched == []

    phone.locator(".whisper summary").tap()
    expect_loaded(phone.locator(".whisper img"))
    assert serious_findings(phone) == []
    assert not any("pictures/" in other.content() for other in others)


def test_a_letter_is_read_over_the_picture_and_a_new_scene_clears_both(gather, hyde, tmp_path):
    room = gather(hyde.play(f"edit ada --portrait {saved(tmp_path / 'ada.jpg', 1).as_posix()}"))
    page, display = room.gms_page(), room.display()
    page.locator("#write [type=file]").set_input_files(saved(tmp_path / "quay.jpg"))
    expect_loaded(page.locator("#write img"))
    send(page)
    page.locator("#write [name=genre]").check()
    send(page, "Come at *midnight*")
    expect(page.locator("#write [name=genre]")).not_to_be_checked()
    expect(display.locator(".reading .as-letter")).to_contain_text("Come at *midnight*")
    for image in (display.locator(".scenery .whole"), display.locator(".member img")):
        expect_loaded(image)
    expect_loaded(page.locator("#card-ada img"))
    assert serious_findings(page) == []
    room.server.gm("scene The barge")
    expect(display.locator(".scenery img, .reading")).to_have_count(0)
