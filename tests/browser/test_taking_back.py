"""What the GM sends can be taken back, and leaving the campaign is never a surprise."""

from playwright.sync_api import expect

from support.browsers import serious_findings
from support.pictures import saved


def send(page, text):
    page.locator("#write textarea").fill(text)
    page.locator("#write [aria-label=Send]").click()
    expect(page.locator("#write textarea")).to_have_value("")


def test_all_that_is_written_says_where_it_went_and_can_be_taken_back(gather, hyde, tmp_path):
    (tmp_path / "plot.md").write_text("---\ntags: leftover\n---\n## Cellar\nMy own", "utf-8")
    room = gather(hyde.play("import plot.md\nscene Cellar"))
    page = room.gms_page()
    toast, jotted = page.locator("#toast"), page.locator(".jotted li")
    expect(page.locator("#scene-on")).to_contain_text("My own")
    expect(page.locator(".scenario").get_by_role("button", name="Reveal")).to_have_count(0)

    send(page, "Too soon")
    expect(page.locator(".feed")).to_contain_text("Too soon")
    expect(toast).to_contain_text("Sent to everyone")
    toast.get_by_role("button").click()
    expect(toast).to_have_text("Recorded.")
    assert "Too soon" not in str(hyde("log"))

    page.locator(".listeners summary").click()
    page.locator("#write [value=ada]").check()
    send(page, "Wrong ear")
    expect(toast).to_contain_text("Whispered to Ada")
    expect(jotted).to_have_count(1)
    toast.get_by_role("button").click()
    expect(jotted).to_have_count(0)

    page.locator("#write [type=file]").set_input_files(saved(tmp_path / "map.jpg"))
    expect(page.locator("#write .filled")).to_have_count(1)
    send(page, "A mop")
    jotted.locator("summary").click()
    jotted.locator("textarea").fill("A map")
    assert serious_findings(page) == []
    jotted.get_by_role("button", name="Record").click()
    expect(jotted.locator("summary")).to_contain_text("A map")
    picture = room.server.links["seats"]["ada"] + jotted.locator("img").get_attribute("src")
    assert page.request.get(picture).status == 200
    jotted.locator("summary").click()
    jotted.get_by_role("button", name="Take it back").click()
    expect(jotted).to_have_count(0)
    assert page.request.get(picture).status == 404


def test_another_campaign_is_found_by_search_and_asks_before_cutting_phones_off(gather, hyde):
    room = gather(hyde)
    page = room.gms_page()
    room.seat("ada")
    expect(page.locator("[data-part=connected]")).to_contain_text("1/")
    page.locator("#typed").fill("campaign")
    page.locator("#hits").get_by_text("Another campaign").click()
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator("#name").fill("Elsewhere")
    page.get_by_role("button", name="Create").click()
    assert "1 phone or display is connected" in asked[0]
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert not hyde.path.with_name("Elsewhere.greffe").exists()
