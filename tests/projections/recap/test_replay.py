"""The replay that plays by itself, on a phone or a television."""

import re

import pytest
from playwright.sync_api import expect

from support.pictures import saved

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


@pytest.fixture
def watch(browser, tmp_path):
    """Opens a session's recap, on a clock that the test moves."""
    trouble, pages = [], []

    def open_page(gm, fragment, **options):
        (path := tmp_path / "recap.html").write_text(gm.text("recap 1 --format html"), "utf-8")
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: trouble.append(error))
        page.clock.install()
        page.clock.pause_at(4_000_000_000)
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def test_it_stays_longer_on_more_words_and_stops_when_paused_or_at_the_end(hyde, watch):
    page = watch(hyde.play(f"note Fog\n note '{'The door gives. ' * 10}'\n note End"), "#r3")
    now, play = page.locator(".now > a"), page.locator(".play")
    play.click()
    for wait, entry in (2000, "4"), (5000, "4"):
        page.clock.run_for(wait)
        expect(now).to_have_text(entry)
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    expect(now).to_have_text("4")
    play.click()
    page.clock.run_for(60_000)
    expect(now).to_have_text("5")
    expect(play).to_have_text("Play")


@pytest.mark.parametrize(("motion", "tumbles"), [("no-preference", "tumble"), ("reduce", "none")])
def test_a_television_plays_it_large_with_pictures_and_dice(hyde, watch, tmp_path, motion, tumbles):
    for seed, name in enumerate(("map", "face", "gone")):
        saved(tmp_path / f"{name}.jpg", seed)
    hyde.play("note --picture map.jpg\n edit ada --portrait face.jpg\n ada m 9")
    hyde.play("note --picture gone.jpg\n undo")
    page = watch(hyde, "#play-1", reduced_motion=motion, **TELEVISION)
    assert page.content().count("data:image/jpeg") == 2
    assert page.locator(".replay").bounding_box() == {"x": 0, "y": 0, **TELEVISION["viewport"]}
    for awaited in map(page.locator, (".now .shot", ".shown .portrait", ".now .die")):
        for _second in range(60):
            if not awaited.count():
                page.clock.run_for(1000)
        expect(awaited.first).to_be_in_viewport()
    die = page.locator(".now .die").first
    expect(die).to_have_css("animation-name", tumbles)
    assert die.evaluate("(die) => parseFloat(getComputedStyle(die).fontSize)") > 40
    page.keyboard.press("Escape")
    expect(page.locator(".wide")).to_have_count(0)


def test_a_phone_shows_all_of_a_transformation_and_every_cards_name(hyde, watch):
    hyde.play("up ada 5 --why rats\n note Fog\n ada m 12 -c --dice 1,2 --for calm")
    page = watch(hyde, "#r5", **PHONE)
    lines = page.locator(".now .line")
    expect(lines.filter(has_text="becomes Hyde").first).to_be_visible()
    expect(lines.last).to_be_in_viewport(ratio=1)
    expect(page.locator(".alarm .shown h3").first).to_be_in_viewport(ratio=1)
    page.locator(".sheets").evaluate("(sheets) => (sheets.scrollTop = 30)")
    expect(page.locator(".shown h3").first).to_be_in_viewport(ratio=0.95)


def test_each_round_and_each_fall_has_a_stop(dystopie):
    dystopie.play("fight kade nyx milicien\n next\n next\n next\n wound kade 30\n note After")
    page = dystopie.text("recap --format html")
    stops = [(int(n) + 1, text) for n, text in re.findall(r'<option value="(\d+)">([^<]*)', page)]
    assert [stop for stop in stops if "Round" in stop[1]] == [(7, "Round 1"), (10, "Round 2")]
    assert [entry for entry, text in stops if "Kade" in text][:1] == [11]


def test_playing_shows_no_hash_nor_bookkeeping_and_a_card_opens_its_audit(hyde, watch):
    hyde.play("word fog\n ada m 9 --for climb\n session end")
    page, seen = watch(hyde, "#play-1", **PHONE), ""
    for _second in range(60):
        seen += page.locator(".now").inner_text()
        page.clock.run_for(1000)
    assert "Session 1 ends" in seen
    assert not re.search(r"[0-9a-f]{16}|\d{4}-\d\d|A word is mixed", seen)
    page.keyboard.press("Escape")
    page.locator(".beat-roll").click(position={"x": 300, "y": 8})
    expect(page.locator(".record li details[open]")).to_contain_text("climb")
