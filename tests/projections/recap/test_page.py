"""The HTML recap in a real browser, opened from a file and over plain HTTP."""

import io
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
from threading import Thread

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.browsers import HOST
from support.seats import send

SHOWN = """() => [
    document.querySelector(".now a").textContent,
    [...document.querySelectorAll(".sheets .shown")].map((card) => [
        card.firstChild.textContent,
        [...card.querySelectorAll(".meter")].map(
            (meter) => [meter.classList[1], parseInt(meter.querySelector("b").textContent)]
        ),
    ]),
]"""


PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
BOXES = "(parts) => parts.map((part) => part.getBoundingClientRect().toJSON())"


@pytest.fixture(params=["file", "http"])
def folder_address(request, tmp_path):
    if request.param == "file":
        yield tmp_path.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://{HOST}:{server.server_port}"
        server.shutdown()


@pytest.fixture
def visit(browser, tmp_path, folder_address):
    """Opens a page, and fails the test if it made a request, an error or a dialog."""
    trouble, contexts = [], []

    def open_page(text, fragment="", **options):
        path = tmp_path / f"recap{len(contexts)}.html"
        path.write_text(text, "utf-8")
        address = f"{folder_address}/{path.name}"
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", lambda r: r.url.startswith(address) or trouble.append(r.url))
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.goto(address + fragment)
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


def test_a_link_by_entry_number_unfolds_the_roll_into_its_audit(demo, visit):
    page = visit(page_of(demo("hyde"), "1"), "#e14")
    expect(page.locator("#e14 dl")).to_contain_text("+2 talent Light fingers", use_inner_text=True)
    page.locator('.scene a[href="#e21"]').first.click()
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


def test_the_dice_check_follows_each_anchor_of_a_restored_session_with_its_own_words(hyde, visit):
    hyde.play("word un\n dice 20d1000")
    for name, evening in (("a", "note rien"), ("b", "dice 20d1000\n word deux\n dice 20d1000")):
        hyde.path = hyde.path.with_name(hyde(f"backup {name}.bak")["file"])
        hyde.play(evening)
    text = page_of(hyde)
    expect(visit(text).locator(".check")).to_have_attribute("data-state", "holds")
    *_earlier, last = re.findall(r'class="anchor">(\w+)', text)
    expect(visit(text.replace(last, "0" * 64)).locator(".check")).to_contain_text("anchor: 8")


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
    expect(page.locator("nav a")).to_have_count(4)
    expect(page.locator(".replay").first).to_be_hidden()


def test_awkward_text_runs_nothing_and_fits_a_phone(hyde, visit):
    name = "</script><img src=//a.example onerror=alert(1)>"
    for command in (["edit", "ada", "--name", name], ["note", "x" * 500], ["word", name]):
        hyde(command)
    page = visit(page_of(hyde.play("dice d6")), "#e6", viewport={"width": 360, "height": 700})
    page.locator(".replay input").press("End")
    expect(page.locator(".sheets .shown h3").first).to_have_text(name)
    expect(page.locator(".check")).to_have_attribute("data-state", "holds")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_gms_page_is_marked_above_the_text_of_every_printed_sheet(demo, visit):
    printed = PdfReader(io.BytesIO(visit(page_of(demo("hyde"), "--all --gm")).pdf())).pages
    assert len(printed) > 3
    for sheet in printed:
        (top, banner), (below, _text), *_rest = sorted(heights_of(sheet).items(), reverse=True)
        assert banner.strip() == "GM ONLY · holds secrets · do not send"
        assert top - below > 14


def heights_of(sheet):
    """A printed sheet's text, by its height in points."""
    found = {}

    def note(text, page, line, *_font):
        if text.strip():
            height = round(line[5] * page[3] + page[5])
            found[height] = found.get(height, "") + text

    sheet.extract_text(visitor_text=note)
    return found


def test_each_session_leads_to_its_neighbours_and_back_to_the_contents(demo, visit):
    page = visit(page_of(demo("hyde"), "--all"), **PHONE)
    for link, reached in [
        ("#s1 [rel=next]", "#s2 h1"),
        ("#s2 [rel=prev]", "#s1 h1"),
        ("#s3 .onward [href='#contents']", "nav"),
    ]:
        page.locator(link).tap()
        expect(page.locator(reached)).to_be_in_viewport()


def test_the_replay_marks_what_was_undone_amended_or_changed_since(hyde, visit):
    hyde.play("ada m 1,2\n undo\n theo p 1,2\n amend theo p 5,6")
    hyde.play("up ada --why rats\n up ada --why fog\n amend 7 up ada 2 --why rats")
    page = visit(page_of(hyde))
    for entry, marks in {3: ["void"], 5: ["void"], 6: [], 8: ["changed since"]}.items():
        page.locator(".replay input").fill(str(entry - 1))
        expect(page.locator(".now mark")).to_have_text(marks)
        assert page.locator(".replay.void").count() == (marks == ["void"])


def test_an_amended_roll_keeps_its_proof_and_its_dispute(hyde, visit):
    hyde.play("ada m\n dispute 3 'my talent'\n amend ada m --dd 7\n amend ada m --dd 5")
    text = page_of(hyde)
    page = visit(text, "#e6")
    link = page.locator("#e3 .link").text_content()
    for shown in (link, "my talent"):
        expect(page.locator("#e6 dl")).to_contain_text(shown, use_inner_text=True)
    expect(page.locator(".check")).to_have_attribute("data-state", "holds")
    forged = visit("0".join(text.rsplit(link, 1)))
    expect(forged.locator(".check")).to_contain_text(re.compile("FAILED.*6"))


@pytest.mark.parametrize("occurrence", [0, -1])
def test_a_die_that_no_longer_names_its_draw_fails_the_check(demo, visit, occurrence):
    text = page_of(demo("hyde"), "1")
    start, end = list(re.finditer(' data-draw="14:0"', text))[occurrence].span()
    page = visit(text[:start] + text[end:])
    expect(page.locator(".check")).to_contain_text(re.compile("FAILED.*14"))


@pytest.mark.parametrize(
    ("pattern", "forgery"),
    [(r"= \d+<", "= 99<"), (r"(<em[^>]*>)[^<]*", r"\1triumph"), ("die out", "die")],
)
def test_the_check_vouches_for_no_total_outcome_or_kept_die(hyde, visit, pattern, forgery):
    head, body = page_of(hyde.play("ada m --adv")).split("<main>")
    body, edits = re.subn(pattern, forgery, body)
    assert edits
    check = visit(f"{head}<main>{body}").locator(".check")
    expect(check).to_contain_text("Totals, outcomes and which dice are kept are not checked")


def test_physical_dice_are_marked_and_the_mark_is_explained(hyde, visit):
    expect(visit(page_of(hyde.play("ada m"))).locator(".legend.physical")).to_be_hidden()
    page = visit(page_of(hyde.play("theo p 1,2")))
    expect(page.locator("#e3 .die").first).to_have_css("background-image", "none")
    expect(page.locator("#e4 .die").first).to_have_css("background-image", re.compile("linear"))
    expect(page.locator(".legend.physical")).to_be_visible()
    expect(page.locator(".check")).to_have_attribute("data-state", "holds")


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_a_phone_shows_the_controls_with_what_changed_and_no_card_moves(demo, visit, game):
    page = visit(page_of(demo(game), "1"), **PHONE)
    link = page.locator("[href='#replay-1']")
    expect(link).to_be_in_viewport()
    link.tap()
    stops = page.evaluate("""() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        const cards = [...document.querySelectorAll(".sheets .card")];
        return [...document.querySelectorAll(".record li")].map(() => {
            document.querySelector(".forward").click();
            const sheets = box(".sheets");
            const foremost = [...document.querySelectorAll(".changed.alarm")].at(-1);
            const card = foremost ?? document.querySelector(".changed");
            const changed = card?.getBoundingClientRect() ?? sheets;
            return {
                layout: cards.map((card) => [card.offsetLeft, card.offsetTop, card.offsetHeight]),
                edges: [0, box(".controls").top, sheets.top, changed.top + 1,
                        changed.bottom - 1, sheets.bottom, innerHeight],
            };
        });
    }""")
    assert all(stop["layout"] == stops[0]["layout"] for stop in stops)
    assert [stop["edges"] for stop in stops] == [sorted(stop["edges"]) for stop in stops]


def test_scenes_and_turning_points_are_marked_and_lead_to_their_stops(demo, visit):
    page = visit(page_of(demo("hyde"), "1"), **PHONE)
    assert page.locator(".marks .cut").count() > 0
    assert page.locator(".stop").count() == page.locator(".marks .turn").count() > 0
    stop = page.locator(".beat-turn .stop").first
    entry = stop.get_attribute("href").removeprefix("#r")
    for _again in range(2):
        stop.tap()
        expect(page.locator(".now > a")).to_have_text(entry)
        expect(page.locator(".now")).to_be_in_viewport(ratio=1)
        page.locator(".forward").tap()
    page.locator(".replay select").select_option(str(int(entry) - 1))
    expect(page.locator(".now > a")).to_have_text(entry)


def test_an_address_opens_a_sessions_replay(demo, visit):
    page = visit(page_of(demo("hyde"), "--all"), "#replay-2", **PHONE)
    expect(page.locator("#replay-2 .controls")).to_be_in_viewport(ratio=1)


def test_a_tapped_roll_opens_with_its_first_line_in_view_each_time(hyde, visit):
    hyde.play("ada m --for lock")
    hyde(["dispute", "3", "My talent counts. " * 40])
    page = visit(page_of(hyde), **PHONE)
    first_line = page.locator("#e3 .line").first
    for _again in range(2):
        page.locator(".roll[href='#e3']").first.tap()
        expect(first_line).to_be_in_viewport(ratio=1)
        expect(page.locator("#e3 dl")).to_be_visible()
        page.locator(".record > summary").tap()


def test_the_keyboard_keeps_its_place_on_a_card_and_outlasts_one_that_goes(dystopie, visit):
    page = visit(page_of(dystopie.play("enter drone\n note a\n leave drone\n note b")), "#r7")
    drone = page.locator(".sheets .card", has_text="Drone").locator("summary")
    drone.press("ArrowRight")
    expect(drone).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".now > a")).to_have_text("10")


def test_a_chart_keeps_its_pins_apart_and_its_lines_above_zero_as_their_keys_show(demo, visit):
    page = visit(page_of(demo("dystopie"), "--all"))
    pins = page.locator(".pin").evaluate_all(BOXES)
    assert len(pins) > 3
    for one, other in combinations(pins, 2):
        sides = (("left", "right"), ("top", "bottom"))
        assert any(one[end] <= other[start] or other[end] <= one[start] for start, end in sides)
    lines = page.locator("figure > svg polyline")
    heights = lines.evaluate_all("(all) => all.flatMap((l) => [...l.points].map((p) => p.y))")
    assert 0 <= min(heights) < max(heights) <= 90
    assert page.locator("figure > svg .damage").first.evaluate("(line) => line.points[0].y") == 90
    dashes = "(all) => all.map((line) => getComputedStyle(line).strokeDasharray)"
    assert page.locator(".key polyline").evaluate_all(dashes) == lines.evaluate_all(dashes)


def test_pins_that_would_touch_become_one_with_a_count(dystopie, visit):
    dystopie.play("\n".join(["wound kade 1"] * 3 + ["note rain"] * 30))
    expect(visit(page_of(dystopie)).locator(".pin tspan")).to_have_text(["3"])


def test_the_story_alone_has_no_figures_and_no_script(demo, visit):
    page = visit(page_of(demo("hyde"), "1 --story"))
    expect(page.locator(".scene").first).to_be_visible()
    expect(page.locator(".card, figure, .replay, .record, .proofs, .stop, script")).to_have_count(0)
