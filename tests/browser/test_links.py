"""What the GM's screen says and offers about links."""

import shutil

from playwright.sync_api import expect

from support.browsers import PHONE, serious_findings


def test_the_gm_chooses_who_keeps_a_seat_that_is_in_use(gather, hyde):
    room = gather(hyde)
    room.excuse("status of 404")
    old, gm = room.seat("ada"), room.gms_page()
    new = room.open(f"{room.server.links['table']}join", PHONE)
    new.locator("[data-who=ada]").tap()
    expect(gm.locator(".request")).to_contain_text("This seat is in use")
    assert serious_findings(gm) == []
    gm.get_by_role("button", name="New player").click()
    expect(new.locator("body")).to_have_attribute("data-who", "ada")
    expect(old.locator(".when-gone")).to_be_visible()


def test_the_gm_renews_the_tables_link(gather, hyde):
    room = gather(hyde)
    room.excuse("status of 404")
    display, gm = room.display(), room.gms_page()
    gm.locator("[data-shows=phones]").click()
    gm.locator("#renewal summary").click()
    gm.get_by_role("button", name="Renew the table's link").click()
    expect(display.locator(".when-gone")).to_be_visible()
    link = gm.locator("#television a")
    expect(link).not_to_have_attribute("href", room.server.links["table"])


def test_the_gms_open_page_says_that_entries_are_gone(gather, hyde):
    room = gather(hyde)
    gm, copy = room.gms_page(), shutil.copy(hyde.path, "copy")
    room.server.gm("note VANISHED")
    expect(gm.locator(".feed")).to_contain_text("VANISHED")
    shutil.move(copy, hyde.path)
    expect(gm.locator("#restored")).to_contain_text("the latest entries are not in it")
    expect(gm.locator(".feed")).to_contain_text("Play goes on from a backup")
    expect(gm.locator(".feed")).not_to_contain_text("VANISHED")
    gm.locator("#dismiss").click()
    expect(gm.locator("#restored")).to_have_count(0)
