"""A scenario is dropped on the GM's screen, and played."""

from playwright.sync_api import expect

from support.browsers import serious_findings
from support.pictures import drawn
from support.proposals import seat_new_characters
from support.scenario import SCENARIO

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".board").dispatchEvent(event);
}"""


def drop(page, files):
    page.evaluate(DROP, [[name, list(data)] for name, data in files.items()])


def press(page, selector):
    """One press, with no scrolling."""
    expect(target := page.locator(selector)).to_be_in_viewport(ratio=1)
    target.click(delay=10)


def test_a_dropped_scenario_is_previewed_imported_and_let_out_press_by_press(gather, hyde):
    room = gather(hyde)
    page = room.gms_page()
    page.set_viewport_size({"width": 1366, "height": 650})
    expect(page.locator(".scenario .dropzone")).to_be_in_viewport()
    drop(page, {"phare.md": SCENARIO.encode(), "lanterne.png": drawn(2, form="PNG")})
    expect(page.locator(".lacks")).to_contain_text("la jetée.jpg")
    assert serious_findings(page) == []
    page.keyboard.press("F2")
    expect(page.get_by_text("Le phare éteint")).to_be_hidden()
    page.keyboard.press("F2")
    drop(page, {"la jetée.jpg": drawn(1)})
    expect(page.locator(".verdict")).to_contain_text("2 pictures")
    press(page, "#import-record")
    expect(page.locator(".scenario h2").first).to_have_text("Le phare éteint")
    expect(page.locator("#toast button")).to_have_text("Undo")

    press(page, "#play-1 button")
    expect(page.locator(".aloud strong")).to_have_text("noire")
    picture = page.locator(".illustration img").get_attribute("src")
    assert page.request.get(room.server.links["table"] + picture).status == 404
    press(page, ".illustration button")
    expect(page.locator(".illustration")).to_have_text("Shown")
    assert room.server.get(picture).headers["content-type"] == "image/jpeg"
    page.locator(".band", has_text="Naufrageur").locator("> form button").click()
    expect(page.locator(".board")).to_contain_text("Naufrageur 3")
    expect(page.locator("#scene-on .disclosed")).to_contain_text("Naufrageur")
    assert serious_findings(page) == []
    press(page, "#play-2 button")
    expect(page.locator("header h1")).to_have_text("La lanterne")


def test_a_folder_is_chosen_and_its_import_undone(gather, hyde, tmp_path):
    page = gather(hyde).gms_page()
    (folder := tmp_path / "Phare").mkdir()
    (folder / "phare.md").write_text(SCENARIO, encoding="utf-8")
    with page.expect_file_chooser() as chooser:
        page.locator(".scenario [data-chooses=folder]").click()
    chooser.value.set_files(folder)
    page.locator("#import-record").click()
    expect(page.locator("#play-1")).to_be_visible()
    page.locator("#toast button").click()
    expect(page.locator(".scenario .dropzone")).to_be_visible()


def test_from_an_empty_folder_to_a_picture_on_the_display_the_gm_types_only_a_name(gather):
    room = gather(None)
    page = room.gms_page()
    page.locator("#name").fill("Le phare")
    page.locator("input[value=hyde]").check(force=True)
    page.locator("[name=pregens]").uncheck(force=True)
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".scenario .dropzone")).to_be_visible()
    pictures = {"la jetée.jpg": drawn(11, (160, 90)), "lanterne.png": drawn(12, form="PNG")}
    drop(page, {"phare.md": SCENARIO.encode(), **pictures})
    page.locator("#import-record").click()

    page.locator(".masthead [data-shows=phones]").click()
    page.locator("#television summary").click()
    table = page.get_by_role("link", name="The table's display").get_attribute("href")
    page.locator("#phones .close").click()
    display = room.open(table, {"viewport": {"width": 1280, "height": 720}})
    seat_new_characters(room, page, table, ["Alma", "Basile", "Cléo", "Dario"])

    page.locator("#start-session .primary").click()
    page.locator("#play-1 button").click()
    page.locator(".illustration button").click()
    picture = page.locator(".illustration img").get_attribute("src")
    expect(display.locator(f'img[src="{picture}"]').first).to_have_js_property("naturalWidth", 160)
    expect(display.locator(".face img")).to_have_count(4)
