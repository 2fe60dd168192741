"""Getting phones to the table, and keeping them in step through whatever lies between."""

from playwright.sync_api import expect

from support.browsers import PHONE, serious_findings
from support.proxy import BufferingProxy

# As a browser does when it translates a page.
TRANSLATE = """() => [...document.body.querySelectorAll(":not(script, textarea, option)")]
    .flatMap((element) => [...element.childNodes])
    .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
    .forEach((text) => {
        const outer = document.createElement("font");
        outer.appendChild(document.createElement("font")).append(text.data);
        text.replaceWith(outer);
    })"""


def expect_link(page, state):
    expect(page.locator("body")).to_have_attribute("data-link", state)


def test_a_page_whose_script_never_runs_says_so_but_not_at_once(gather, hyde):
    room = gather(hyde)
    page = room.open(room.server.links["table"], PHONE)
    expect_link(page, "live")
    page.route("**/pages/display.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    wait = "document.querySelector('.when-still').getAnimations()[0]"
    page.evaluate(f"{wait}.pause(); {wait}.currentTime = 1000")
    expect(page.locator(".when-still")).to_be_hidden()
    page.evaluate(f"{wait}.finish()")
    expect(page.locator(".when-still")).to_be_visible()


def test_a_distant_player_plays_through_a_proxy_that_buffers(gather, hyde):
    room = gather(hyde)
    room.excuse("status of 40")
    gm = room.gms_page()
    gm.evaluate("delete Navigator.prototype.clipboard")
    gm.locator("[data-shows=phones]").click()
    gm.locator("#distance summary").click()
    local = gm.locator("#distance input").first.input_value()
    assert local == f"http://127.0.0.1:{room.server.port}"
    field = gm.locator("#tunnel-url")
    field.fill("not an address")
    field.press("Enter")
    expect(gm.locator("#tunnel .refusal")).to_contain_text("Paste the tunnel's address")
    with BufferingProxy(room.server.port) as proxy:
        field.fill(f" {proxy.url}/ ")
        field.press("Enter")
        gm.locator("#link-ada button").click()
        expect(gm.locator("#toast")).to_have_text("Copied.")
        assert serious_findings(gm) == []
        field.clear()
        field.press("ControlOrMeta+v")
        link = field.input_value()
        assert link.startswith(proxy.url)
        gm.keyboard.press("F2")
        expect(gm.locator("#link-ada input")).to_be_hidden()

        ada = room.open(link, PHONE)
        expect_link(ada, "live")
        expect(gm.locator("#seat-ada .good")).to_have_text("Connected")
        room.server.gm("note Fog\u2028rolls", "up ada 9 fear")
        expect(ada.locator("#flash")).to_contain_text("HYDE")
        expect(ada.locator("[data-part=feed]")).to_contain_text("Fog")
        room.server.gm("unseat ada")
        expect_link(ada, "gone")


def test_after_a_long_outage_a_phone_shows_only_what_still_holds(gather, hyde):
    room = gather(hyde)
    room.excuse("net::ERR_")
    ada, mei = room.seat("ada"), room.seat("mei")
    expect_link(ada, "live")
    room.server.gm("up ada 9 fear")
    expect(ada.locator("#flash")).to_be_visible()
    for phone in (ada, mei):
        phone.context.set_offline(True)
        expect_link(phone, "lost")
    room.server.gm("revert ada", *(f"note Rain {n}" for n in range(45)), "up mei 9 fear")
    room.server.gm("revert mei", "note Dawn")
    for phone in (ada, mei):
        phone.context.set_offline(False)
        expect_link(phone, "live")
        expect(phone.locator("[data-part=feed]")).to_contain_text("Dawn")
        expect(phone.locator("#flash")).to_be_hidden()


def test_a_servers_fault_is_not_called_a_lost_connection(gather, hyde):
    room = gather(hyde)
    room.excuse("status of 500")
    display = room.display()
    fault = {"ok": False, "error": {"code": "fault", "message": ""}}
    display.route("**/events?*", lambda route: route.fulfill(status=500, json=fault))
    display.reload()
    expect(display.locator(".when-fault")).to_be_visible()
    display.unroute("**/events?*")
    expect_link(display, "live")


def test_a_request_is_kept_and_cancelled_and_admitted_in_a_translated_page(gather, hyde):
    room = gather(hyde)
    gm, phone = room.gms_page(), room.open(f"{room.server.links['table']}join", PHONE)
    assert serious_findings(phone) == []
    phone.locator("[data-who=theo]").tap()
    expect(gm.locator(".request")).to_contain_text("Theo")
    phone.locator("#cancel").tap()
    expect(gm.locator(".request")).to_have_count(0)
    phone.locator("[data-who=ada]").tap()
    code = gm.locator(".request .number").inner_text()
    phone.reload()
    expect(phone.locator("#code")).to_have_text(code)
    assert serious_findings(phone) == []
    gm.locator("[data-shows=phones]").click()
    expect(gm.locator("#phones .request")).to_have_count(1)
    gm.evaluate(TRANSLATE)
    gm.locator("[data-admit=first] font font").click()
    expect(phone.locator("body")).to_have_attribute("data-who", "ada")
    gm.locator("#seat-ada summary").click()
    room.excuse("status of 404")
    gm.locator("#unseat-ada button").click()
    expect_link(phone, "gone")


def test_tabs_and_verifying_work_in_a_translated_page(gather, hyde):
    def press(page, selector):
        page.locator(selector).wait_for()
        page.evaluate(TRANSLATE)
        page.locator(f"{selector} font font").first.click()

    room = gather(hyde)
    gm, ada = room.gms_page(), room.seat("ada")
    press(gm, ".tabs [data-tab=afterwards]")
    press(gm, "button:has-text('Verify the log')")
    expect(gm.locator("#drawer")).to_contain_text("entries")
    press(ada, "button[data-tab=evening]")
    room.server.gm("note A door slams", "call ada m 9")
    expect(ada.locator(".feed").get_by_text("A door slams")).to_be_visible()
    press(ada, ".needs button")
    expect(ada.locator("#answer")).to_be_visible()
