"""The HTML recap in a real browser, opened from a file."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.seats import send

SHOWN = """() => [
    document.querySelector(".now a").textContent,
    [...document.querySelectorAll(".sheets .card")].map((card) => [
        card.firstChild.textContent,
        [...card.querySelectorAll(".meter")].map(
            (meter) => [meter.classList[1], parseInt(meter.lastChild.textContent)]
        ),
    ]),
]"""


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, and fails the test if it made a request, an error or a dialog."""
    trouble, contexts = [], []

    def open_page(text, fragment="", **options):
        path = tmp_path / f"recap{len(contexts)}.html"
        path.write_text(text, "utf-8")
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or trouble.append(r.url))
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []


def page_of(gm, options=""):
    return gm.text(f"recap {options} --format html")


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_the_replay_shows_every_sheet_as_it_stood_at_each_entry(demo, visit, game):
    gm = demo(game)
    page = visit(page_of(gm, "1"))
    page.locator(".replay input").focus()
    for entry in gm("replay 1")["entries"]:
        shown = page.evaluate(SHOWN)
        assert shown[0] == str(entry["entry"])
        for sheet in entry["sheets"]:
            assert all(sheet[key] == value for key, value in dict(shown[1])[sheet["name"]])
        page.keyboard.press("ArrowRight")


def test_the_replay_plays_pauses_steps_and_slides(demo, visit):
    page = visit(page_of(demo("hyde"), "1"))
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    now, play = page.locator(".now > a"), page.locator(".play")
    play.click()
    page.clock.run_for(3000)
    expect(now).to_have_text("3")
    expect(play).to_have_text("Pause")
    page.keyboard.press("Space")
    page.clock.run_for(3000)
    expect(now).to_have_text("3")
    page.locator(".back").click()
    expect(now).to_have_text("2")
    page.keyboard.press("End")
    expect(now).to_have_text("38")
    page.locator(".replay input").fill("22")
    expect(page.locator(".sheets .alarm h3")).to_have_text("Ada Quinn")


def test_a_link_by_entry_number_unfolds_the_roll_into_its_audit(demo, visit):
    page = visit(page_of(demo("hyde"), "1"), "#e14")
    expect(page.locator("#e14 dl")).to_contain_text("+2 talent Light fingers", use_inner_text=True)
    page.locator('.scene a[href="#e21"]').click()
    expect(page.locator("#e21 dl")).to_be_visible()


def test_the_dice_check_holds_through_words_jokers_amendments_and_a_new_chain(
    hyde, visit, tmp_path
):
    hyde.play("ada m\n word été\n word 🎲\n joker ada\n theo p 1,2\n amend theo p --adv")
    hyde.play("mei s\n amend mei s --dis")
    (tmp_path / "many.txt").write_text("dice 20d1000000\n" + "dice d6\n" * 1030)
    page = visit(page_of(hyde.play("run many.txt")))
    expect(page.locator(".check")).to_have_attribute("data-state", "holds", timeout=30_000)
    expect(page.locator(".check")).to_contain_text("1036")


def test_the_dice_check_mixes_in_a_seats_nonce_and_follows_explosions(hyde, visit):
    send(hyde.play("word été"), "ada", "dice 12d2!", "ab" * 16)
    text = page_of(hyde.play("dice 12d2!"))
    expect(visit(text).locator(".check")).to_have_attribute("data-state", "holds")
    expect(visit(text.replace("ab" * 16, "ac" * 16)).locator(".check")).to_contain_text("anchor: 4")


@pytest.mark.parametrize(
    ("pattern", "occurrence"),
    [
        (r'data-draw="14:0">(.)', 0),
        (r'data-draw="14:0">(.)', -1),
        (r'class="link"[^>]*>(.)', 0),
        (r'class="anchor">(.)', 0),
        (r'"words":\["(.)', 0),
    ],
)
def test_the_dice_check_fails_visibly_when_the_file_is_changed(demo, visit, pattern, occurrence):
    text = page_of(demo("hyde"), "1")
    at = list(re.finditer(pattern, text))[occurrence].start(1)
    page = visit(text[:at] + ("2" if text[at] == "1" else "1") + text[at + 1 :])
    expect(page.locator(".alert")).to_be_in_viewport()
    expect(page.locator(".check")).to_contain_text(re.compile("FAILED.*14"))


def test_the_story_reads_without_javascript(demo, visit):
    page = visit(page_of(demo("hyde"), "--all"), java_script_enabled=False)
    expect(page.get_by_text("He has laid the table for five.").first).to_be_visible()
    expect(page.locator("nav a")).to_have_count(3)
    expect(page.locator(".replay").first).to_be_hidden()


def test_awkward_text_runs_nothing_and_fits_a_phone(hyde, visit):
    name = "</script><img src=//a.example onerror=alert(1)>"
    for command in (["edit", "ada", "--name", name], ["note", "x" * 500], ["word", name]):
        hyde(command)
    page = visit(page_of(hyde.play("dice d6")), "#e6", viewport={"width": 360, "height": 700})
    page.locator(".replay input").press("End")
    expect(page.locator(".sheets h3").first).to_have_text(name)
    expect(page.locator(".check")).to_have_attribute("data-state", "holds")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_gms_page_is_marked_on_every_printed_sheet(demo, visit):
    printed = PdfReader(io.BytesIO(visit(page_of(demo("hyde"), "--all --gm")).pdf())).pages
    assert len(printed) > 3
    assert all("GM ONLY" in sheet.extract_text() for sheet in printed)
