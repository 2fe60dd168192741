"""The frame of the GM's screen: the scenario, the writing box, the search and the curtain."""

import re

import pytest
from playwright.sync_api import expect

from support.browsers import serious_findings
from support.pictures import saved

PLAN = """
    note --secret --scene Quay SECRET phial
    note --secret --scene "SECRET barge" SECRET hold
    add "SECRET foe" --npc --secret
"""


@pytest.fixture
def screen(gather):
    def opened(gm, language="en"):
        page = gather(gm, language).gms_page()
        page.set_viewport_size({"width": 1366, "height": 650})
        expect(page.locator("#write")).to_be_visible()
        return page

    return opened


def press(page, name):
    """One press, with no scrolling."""
    target = page.get_by_role("button", name=name).first
    expect(target).to_be_in_viewport(ratio=1)
    target.click()


def test_a_scene_is_played_and_a_clue_revealed_in_one_press_each(screen, hyde):
    page = screen(hyde.play(PLAN))
    press(page, "Quay")
    expect(page.locator("header h1")).to_have_text("Quay")
    press(page, "Reveal")
    expect(page.locator(".feed")).to_contain_text("phial")
    expect(page.locator("#toast")).to_contain_text("Revealed")
    page.locator("#toast button").click()
    expect(page.locator("#scene-reveal-1")).to_be_visible()

    page.locator("#scene-on summary").click()
    page.get_by_label("Under the name").fill("A stranger")
    expect(page.locator("#scene-on .preview")).to_contain_text("A stranger")
    assert serious_findings(page) == []
    page.keyboard.press("Enter")
    expect(page.locator(".board")).to_contain_text("A stranger")

    page.locator("#splitting summary").click()
    page.get_by_label("Where to?").fill("Roof")
    page.locator("#split [value=ada]").check()
    page.locator("#split > button").click()
    expect(page.locator("header h1")).to_have_text("Roof")
    page.locator("#cut-0 button").click()
    expect(page.locator("header h1")).to_have_text("Quay")

    page.locator("#ending summary").click()
    page.locator("#end-session button").click()
    expect(page.locator("#recap")).to_be_visible()
    page.locator(".tabs [data-tab=play]").click()
    expect(page.get_by_role("link", name="Read the recap")).to_be_visible()
    press(page, "Start the session")
    expect(page.locator("header small")).to_contain_text("Session 2")
    expect(page.locator(".scenes form")).to_have_count(1)


def test_the_writing_box_reaches_its_audience_alone_and_keeps_it(screen, hyde):
    page = screen(hyde)
    box = page.locator("#write textarea")

    def write(text):
        box.fill(text)
        box.press("Enter")
        expect(box).to_have_value("")

    page.locator(".listeners summary").click()
    page.locator("#write [value=ada]").check()
    page.locator("#write [value=mei]").check()
    write("first")
    page.reload()
    write("second")
    page.locator("#write [value='note.secret']").check()
    write("mine")
    page.locator("#write [value=note]").check()
    write("aloud")
    expect(page.locator(".feed")).to_contain_text("aloud")
    heard = {note["text"]: len(note["to"]) for note in hyde("notes --gm")["notes"]}
    assert heard == {"first": 2, "second": 2, "mine": 0}

    page.locator("#other-dice summary").click()
    press(page, "In secret")
    expect(page.locator("#other-dice .hit")).to_contain_text("1d6")
    assert serious_findings(page) == []


def test_the_search_finds_things_and_takes_a_line_that_no_key_loses(screen, hyde):
    page = screen(hyde.play("note The lantern gutters"))
    typed = page.locator("#typed")
    page.keyboard.type("/ada men")
    page.keyboard.press("Tab")
    expect(typed).to_have_value("ada mental ")
    page.keyboard.type("9\n")
    expect(page.locator("#answer")).to_contain_text("Ada")
    page.keyboard.type("lantern")
    page.keyboard.press("ArrowUp")
    expect(typed).to_have_value("ada mental 9")
    page.keyboard.press("ArrowDown")
    typed.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    expect(typed).to_have_value("lantern")
    expect(page.locator("#past")).to_contain_text("gutters")
    assert serious_findings(page) == []

    for _twice in range(2):
        page.keyboard.press("Control+k")
        typed.fill("mark mei")
        typed.press("Enter")
        expect(page.locator("#drawer [name=mark]")).to_have_value("")
        page.locator("#drawer [name=mark]").fill("Drenched")
        page.keyboard.press("Escape")
        expect(page.locator("#drawer form")).to_have_count(0)


def test_scenes_and_rules_are_written_in_place(screen, hyde, tmp_path):
    page = screen(hyde, "fr")
    page.locator(".tabs [data-tab=prep]").click()
    page.locator("#plan-scene [name=title]").fill("Cave")
    page.locator("#plan-scene button").click()
    page.locator(".planned[open] .composing textarea").fill("Une clé")
    page.locator(".planned[open] .composing button.outlined").click()
    expect(page.locator("#prep-note-1")).to_be_visible()
    page.locator("[data-renames] input").fill("Crypte")
    page.keyboard.press("Enter")
    expect(page.locator(".planned[open] h3")).to_contain_text("Crypte")
    page.locator(".planned[open] [type=file]").set_input_files(saved(tmp_path / "plan.jpg"))
    expect(page.locator(".planned[open] .picker img")).to_be_visible()
    page.locator(".planned[open] .composing button.outlined").click()
    expect(page.locator("#prep-note-2 img")).to_have_js_property("naturalWidth", 64)
    page.locator("#prep-note-1 summary").click()
    page.locator("#reword-note-1 textarea").fill("Une clef")
    page.locator("[form=reword-note-1]").click()
    expect(page.locator("#prep-note-1 summary")).to_contain_text("Une clef")
    page.locator("#rule-partial-raises [value=true]").click()
    expect(page.locator("#rule-partial-raises [aria-pressed=true]")).to_have_attribute(
        "value", "true"
    )
    page.locator("#rule-gauge-after-hyde select").select_option("4")
    expect(page.locator("#rule-gauge-after-hyde-4")).to_be_visible()
    assert serious_findings(page) == []
    page.locator(".tabs [data-tab=afterwards]").click()
    expect(page.locator("#backup [href='campaigns?lang=fr']")).to_be_visible()
    assert serious_findings(page) == []


def test_the_curtain_holds_until_it_is_lifted(screen, hyde):
    page = screen(hyde.play(f"{PLAN}scene Quay\nnote --secret SECRET jotting"))
    secrets = page.get_by_text(re.compile("SECRET")).locator("visible=true")
    expect(secrets.first).to_be_visible()
    page.locator("#typed").fill("write a note")
    page.keyboard.press("Enter")
    expect(page.locator("#drawer textarea")).to_be_visible()
    corner = page.locator("#curtain").bounding_box()
    page.mouse.click(corner["x"] + 20, corner["y"] + 20)
    page.mouse.click(683, 325)
    page.mouse.click(5, 600)
    expect(page.locator("textarea:visible, #typed:visible")).to_have_count(0)
    expect(secrets).to_have_count(0)
    page.keyboard.press("Escape")
    page.locator(".tabs [data-tab=afterwards]").click()
    expect(page.locator("#print-sheets")).to_be_visible()
    expect(page.locator("#for-gm [name=preview]")).to_be_hidden()
    page.locator(".tabs [data-tab=prep]").click()
    page.reload()
    expect(page.locator(".settings")).to_be_visible()
    expect(secrets).to_have_count(0)
    page.keyboard.press("F2")
    expect(secrets.first).to_be_visible()
