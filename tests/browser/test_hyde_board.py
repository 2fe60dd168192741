"""Hyde 1888's characters on the GM's board."""

from playwright.sync_api import expect

from support.browsers import serious_findings

REFUSED = "the server responded with a status of 4"


def at_the_board(room):
    page = room.gms_page()
    page.set_viewport_size({"width": 1366, "height": 650})
    return page


def press(page, *selectors):
    """Each is in view without scrolling."""
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
        page.click(selector)


def sent(page, *selectors):
    with page.expect_response("**/actions?*") as exchange:
        press(page, *selectors)
    assert exchange.value.ok, exchange.value.text()
    return exchange.value.request.post_data_json["action"]


def trait(who, name):
    return f"#card-{who} .tile:has-text('{name}')"


def test_a_charged_call_takes_three_presses_at_the_last_difficulty(gather, hyde):
    page = at_the_board(gather(hyde.play("roll mei s 13\nscene Docks")))
    expect(page.locator("#card-crispin")).to_be_in_viewport(ratio=0.99)
    presses = (trait("crispin", "Mental"), "#test-crispin [name=charged]", "#test-crispin .primary")
    test = {"type": "hyde.roll", "who": "crispin", "trait": "mental", "dd": 13, "charged": True}
    assert sent(page, *presses) == {"type": "call", "test": test}
    expect(page.locator("#test-crispin")).to_be_hidden()
    assert serious_findings(page) == []
    assert sent(page, "#call-crispin :text('Roll for them')")["charged"]
    expect(page.locator("#call-crispin")).to_have_count(0)


def test_every_fast_press_moves_the_gauge_and_the_last_can_be_undone(gather, hyde):
    page = at_the_board(gather(hyde))
    gauge = page.locator("#card-ada .meter b")
    page.click("#up-ada button", click_count=4)
    expect(gauge).to_have_text("6")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    press(page, "#toast button")
    expect(gauge).to_have_text("5")


def test_an_open_test_outlives_a_redraw_and_a_closed_one_keeps_no_dice(gather, hyde):
    room = gather(hyde)
    room.excuse(REFUSED)
    page = at_the_board(room)
    further, six = "#test-ada [data-furthers]", "#test-ada [data-face='6']"
    press(page, trait("ada", "Social"), further, "#test-ada [name=advantage]")
    expect(page.locator("#test-ada .dice-due")).to_have_text("Throw 3 dice")
    assert serious_findings(page) == []
    page.fill("#test-ada [name=label]", "picking")
    room.server.gm("mark mei Soaked")
    expect(page.locator("#card-mei .tokens")).to_have_text("Soaked")
    page.keyboard.type(" a lock")
    press(page, six, six, six, further)
    rolled = sent(page, "#test-ada .outlined")
    assert (rolled["trait"], rolled["label"]) == ("social", "picking a lock")
    assert "dice" not in rolled

    expect(page.locator("#test-ada")).to_be_hidden()
    press(page, trait("ada", "Social"), further, six, six, trait("ada", "Social"))
    press(page, trait("ada", "Social"), further)
    expect(page.locator("#test-ada [name=dice]")).to_have_value("")


def test_a_new_call_does_not_keep_the_dice_of_the_last(gather, hyde):
    room = gather(hyde.play("call ada m 9"))
    page = at_the_board(room)
    physical, pane = "#call-ada :text('Physical dice')", "#card-ada [id^=answer]"
    press(page, physical, f"{pane} [data-face='6']", f"{pane} [data-face='6']")
    room.server.gm("decline ada", "call ada p 15")
    expect(page.locator("#call-ada")).to_contain_text("Physique")
    faces = (f"{pane} [data-face='1']", f"{pane} [data-face='2']")
    assert sent(page, physical, *faces, f"{pane} .primary")["dice"] == [1, 2]


def test_the_jokers_price_first_takes_back_the_tests_rise(gather, hyde):
    page = at_the_board(gather(hyde.play("roll ada m 9 --charged --dice 3,2")))
    expect(page.locator("#card-ada button.joker")).to_contain_text("Haine 3 → 4")
    assert sent(page, "#card-ada button.joker", "#card-ada .costly")["die"] == 2
    expect(page.locator("#card-ada .joker")).to_have_text("Joker spent")


def test_everyone_is_called_at_once(gather, hyde):
    page = at_the_board(gather(hyde))
    press(page, "[data-unfolds=test-everyone]", "#test-everyone [value=mei]")
    sent(page, "#test-everyone [value=social]", "#test-everyone .primary")
    expect(page.locator(".called", has_text="Social")).to_have_count(3)


def test_hydes_acts_are_written_on_the_card_and_come_due_on_the_desk(gather, hyde):
    room = gather(hyde.play("up theo 6 fear"))
    page = at_the_board(room)
    press(page, "[data-unfolds=hide-theo]")
    for place in (1, 2):
        expect(page.locator("#form-theo")).to_contain_text(f"Write act {place} of 3")
        expect(page.locator("#hide-theo textarea")).to_have_value("")
        page.fill("#hide-theo textarea", f"Misdeed {place}")
        sent(page, "#hide-theo .primary")
    expect(page.locator("#form-theo")).to_contain_text("Write act 3 of 3")
    sent(page, "#revert-theo button")
    room.server.gm("scene Dawn")
    desk = page.locator("[data-panel=desk]")
    expect(desk).to_contain_text("Misdeed 1")
    expect(desk).to_contain_text("Write act 3 of 3")
    expect(desk).not_to_contain_text("Misdeed 2")


def test_the_curtain_covers_what_the_dice_have_not_used(gather, hyde):
    hyde.play("""
        add Harrowby --npc --secret --mental 3 --physique 3 --social 4
        introduce Harrowby --as Stranger
        roll stranger p 9
    """)
    page = at_the_board(gather(hyde))
    foe = page.locator(".foe")
    press(page, trait("ada", "Physique"), "#test-ada [data-furthers]")
    page.select_option("#test-ada [name=versus]", label="Against Stranger")
    expect(page.locator("#test-ada [name=dd]")).to_have_value("")
    expect(foe).to_contain_text("Harrowby", use_inner_text=True)
    page.keyboard.press("F2")
    expect(foe.locator(".tile:visible")).to_have_text(["3 Physique"])
    expect(page.locator("#test-ada .preview")).to_be_hidden()
    assert not {"Harrowby", "Guerrier", "10"} & set(foe.inner_text().split())


def test_a_split_party_shows_who_is_where_and_marks_change_in_place(gather, hyde):
    page = at_the_board(gather(hyde.play("cut Roof --with ada\nleave mei")))
    roof = page.get_by_role("region", name="Roof").locator(".figure")
    expect(roof).to_have_count(1)
    expect(page.locator(".figure")).to_have_count(3)
    sent(page, "#enter-mei button")
    expect(roof).to_have_count(2)
    press(page, "#card-ada .more-button")
    page.fill("#mark-ada [name=mark]", "Out of breath")
    page.select_option("#mark-ada select", label="2 scenes")
    sent(page, "#mark-ada button")
    expect(page.locator("#card-ada .tokens")).to_have_text("Out of breath · 2 scenes")
    assert serious_findings(page) == []
    sent(page, "[aria-label='Remove Out of breath']")
    expect(page.locator("#card-ada .tokens")).to_have_count(0)
