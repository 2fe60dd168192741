"""The first page as a GM and a player use it, and Quit."""

from playwright.sync_api import expect

from support.browsers import serious_findings, turn_to

DROP = """(zone, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def first_page(room):
    page = room.gms_page()
    page.get_by_label("Menu").click()
    page.locator("#menu").get_by_text("Another campaign").click()
    page.wait_for_url("**/campaigns?*")
    return page


def test_a_player_checks_the_log_and_the_fingerprint_of_their_phone(hyde, gather):
    room = gather(hyde.play("note Lantern\nd6"))
    phone = room.seat("ada")
    turn_to(phone, "evening")
    phone.locator(".witness summary").tap()
    kept = phone.locator(".witness-fingerprint").first
    expect(kept).not_to_be_empty()
    with phone.expect_download() as download:
        phone.get_by_text("Download the log").tap()
    name, log = download.value.suggested_filename, download.value.path().read_bytes()

    page = first_page(room)
    page.locator("#bringing").evaluate(DROP, [name, list(log)])
    expect(page.locator("#verdict")).to_contain_text("Without your fingerprint")
    page.locator("#fingerprint").fill("0" * 16)
    page.locator("#fingerprint").press("Enter")
    expect(page.locator("#verdict h3")).to_have_text("This fingerprint is not in the log")
    page.locator("#fingerprint").fill(kept.input_value())
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#verdict")).to_contain_text("It passes through your fingerprint")
    assert serious_findings(page) == []
    with page.context.expect_page() as recap:
        page.get_by_text("Read its recap").click()
    expect(recap.value.locator("body")).to_contain_text("Lantern")


def test_a_gm_restores_a_backup_and_brings_a_campaign(hyde, dystopie, gather):
    room = gather(hyde.play("session end"))
    room.excuse("409")
    page = first_page(room)
    page.get_by_text("Automatic backups").click()
    page.get_by_text("Restore a copy").click()
    expect(page.locator(".notice")).to_contain_text("hyde (2026-01-31).greffe")
    page.wait_for_load_state()
    page.locator("#checking [type=file]").set_input_files(dystopie.path)
    expect(page.locator("#checking .refusal")).to_contain_text("is a GM's campaign")
    page.locator("#bringing [type=file]").set_input_files(dystopie.path)
    expect(page.locator(".notice")).to_contain_text("dystopie (2).greffe")
    page.wait_for_load_state()
    page.get_by_text("Open it").click()
    expect(page.locator(".board")).to_contain_text("Kade")


def test_a_verdict_goes_with_the_fingerprint_or_the_file_that_it_was_about(hyde, gather):
    room = gather(hyde)
    room.excuse("409")

    page = first_page(room)
    page.wait_for_load_state()
    log = list(page.request.get(room.server.links["gm"] + "download?format=log").body())
    verdict, check = page.locator("#verdict"), page.get_by_role("button", name="Check", exact=True)
    page.locator("#checking").evaluate(DROP, ["table.jsonl", log])
    expect(verdict).to_contain_text("The log holds")
    page.locator("#fingerprint").fill("0" * 16)
    expect(verdict).to_be_empty()

    held = []
    page.route("**/logs/check?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/logs/check?*"):
        check.click()
    page.locator("#fingerprint").fill("")
    check.click()
    expect(verdict).to_contain_text("The log holds")
    with page.expect_event("requestfinished", lambda request: request == held[0].request):
        held[0].continue_()
    page.evaluate("fetch('campaigns').then((answer) => answer.text())")
    expect(verdict.locator("h3")).to_have_text("The log holds")

    page.locator("#checking").evaluate(DROP, ["empty.jsonl", []])
    expect(page.locator("#checking .refusal")).to_contain_text("is empty")
    expect(verdict).to_be_empty()
    with page.expect_file_chooser():
        check.click()


def test_a_gm_is_asked_before_a_campaign_is_put_away_and_told_where_it_went(hyde, dystopie, gather):
    page = first_page(gather(hyde))
    page.wait_for_load_state()
    button = page.locator(".campaign", has_text="Kade").get_by_text("Put away")
    page.once("dialog", lambda dialog: dialog.dismiss())
    button.click()
    assert dystopie.path.exists()
    page.once("dialog", lambda dialog: dialog.accept())
    button.click()
    expect(page.locator(".notice code")).to_contain_text("archives")
    expect(page.locator(".campaign")).to_have_count(1)
    assert serious_findings(page) == []


def test_back_from_a_campaign_shows_the_first_page(hyde, gather):
    room = gather(hyde)
    page = first_page(room)
    page.wait_for_load_state()
    # Where the first page is while no campaign is open.
    page.evaluate("history.replaceState(null, '', './?lang=en')")
    page.locator(".campaign > button").click()
    expect(page.locator(".board")).to_be_visible()
    page.go_back()
    expect(page.locator(".campaign")).to_contain_text("Open now")


def test_quit_asks_about_the_phones_and_then_says_that_greffe_has_stopped(hyde, gather):
    room = gather(hyde)
    room.excuse("Failed to load resource")
    expect(room.seat("ada").locator("body")).to_have_attribute("data-link", "live")
    page = room.gms_page()
    page.get_by_label("Menu").click()
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Quit").click()
    assert "1 phone or display is connected" in asked.value.message
    assert room.server.gm("d6")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Menu").click()
    page.get_by_role("button", name="Quit").click()
    expect(page.get_by_role("heading")).to_have_text(["greffe has stopped"])
