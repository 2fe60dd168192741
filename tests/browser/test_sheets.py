"""The Sheets tab, and the page that comes before any campaign."""

from playwright.sync_api import expect

from support.browsers import serious_findings


def at_the_sheets(room, name=None):
    page = room.gms_page()
    page.set_viewport_size({"width": 1366, "height": 650})
    page.click(".tabs [data-tab=sheets]")
    if name:
        page.click(f".person:has-text('{name}')")
        expect(page.locator("#sheets [name=name]")).to_have_value(name)
    return page


def press(page, name):
    page.locator("#sheets").get_by_role("button", name=name, exact=True).click()


def add_row(page, listed, name):
    """Gives the row, once it is drawn with its name."""
    page.click(f"[data-list={listed}] [data-adds]")
    expect(page.locator(f"[data-list={listed}] .named:focus")).to_be_visible()
    page.keyboard.type(name)
    row = page.locator(f"[data-list={listed}] .item").last
    expect(row.locator(".named")).to_have_attribute("value", name)
    return row


def save(page):
    page.click(".saving .primary")
    expect(page.locator(".saving")).to_be_hidden()


def test_a_skill_is_raised_in_three_presses(gather, dystopie):
    before = dystopie("sheet nyx")
    skill, score = next(iter(before["skills"].items()))
    page = gather(dystopie).gms_page()
    page.set_viewport_size({"width": 1366, "height": 650})
    for control in (".to-sheet:has-text('Nyx')", f"[aria-label='{skill} +1']", ".saving .primary"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)
        page.click(control)
    expect(page.locator(".saving")).to_be_hidden()
    assert dystopie("sheet nyx") == before | {"skills": before["skills"] | {skill: score + 1}}
    assert serious_findings(page) == []


def test_unsaved_changes_outlive_a_reload_and_overwrite_nothing(gather, dystopie):
    room = gather(dystopie.play("edit kade --corpus 4 --armour 1"))
    page = at_the_sheets(room, "Kade")
    room.server.gm("edit kade --velocity 7")
    press(page, "Corpus +1")
    press(page, "Armour +1")
    expect(page.locator(".amendments")).to_contain_text("Armour 1 → 2 · Corpus 4 → 5")
    room.server.gm("edit kade --armour 6")
    page.reload()
    expect(page.locator(".saving")).to_contain_text("changed meanwhile")
    save(page)
    sheet = dystopie("sheet kade")
    assert (sheet["maximum"]["corpus"], sheet["armour"], sheet["velocity"]) == (5, 6, 7)
    press(page, "Corpus +1")
    press(page, "Drop the changes")
    expect(page.locator("[name='maximum.corpus']")).to_have_value("5")


def test_a_new_sheet_starts_with_the_campaigns_names(gather, dystopie):
    page = at_the_sheets(gather(dystopie))
    press(page, "New character")
    page.fill(".unmade [name=name]", "Vesna")
    press(page, "Agilité 4")
    press(page, "Tir +1")
    twice = add_row(page, "skills", "tir")
    expect(twice.locator(".fault")).to_have_text("This name is already in the list.")
    twice.locator(".remove").click()
    weapon = add_row(page, "weapons", "Arc")
    weapon.get_by_label("Characteristic").select_option(label="Agilité 4")
    weapon.get_by_label("Skill").select_option(label="Tir 2")
    assert serious_findings(page) == []
    save(page)
    expect(page.locator(".person[aria-current=true]")).to_contain_text("Vesna")
    sheet = dystopie("sheet vesna")
    assert (sheet["physical"]["Agilité"], sheet["skills"]) == (4, {"Tir": 2})
    assert sheet["weapons"] == {"Arc": 1}
    expect(page.get_by_label("Arc Skill").locator(":checked")).to_have_text("Tir 2")


def test_a_hidden_group_is_made_by_rank_and_stays_behind_the_curtain(gather, hyde):
    page = at_the_sheets(gather(hyde))
    press(page, "New adversary")
    page.fill(".unmade [name=name]", "Mudlark")
    page.click(".presets button:has-text('Champion')")
    press(page, "How many +1")
    page.check("[name=side][value=ally]")
    save(page)
    sheet = hyde('sheet "Mudlark 2" --gm')
    assert (sheet["hidden"], sheet["rank"], sheet["side"]) == (True, "champion", "ally")
    assert serious_findings(page) == []
    page.click(".rarer summary")
    press(page, "Duplicate")
    expect(page.locator(".unmade [name=name]")).to_have_value("Mudlark 3")
    save(page)
    page.click(".rarer summary")
    press(page, "Retire from the campaign")
    expect(page.locator(".person:has-text('Mudlark')")).to_have_count(2)
    page.click(".person:has-text('Mudlark 1')")
    expect(page.locator("#sheets [name=name]")).to_have_value("Mudlark 1")
    page.keyboard.press("F2")
    expect(page.locator("#sheets [name=name]")).to_be_hidden()
    assert "Mudlark" not in page.locator("#sheets").inner_text()


def test_the_first_page_starts_a_campaign_of_the_game_that_is_pressed(gather):
    page = gather(None).gms_page()
    expect(page.locator(".pregens")).to_be_visible()
    assert serious_findings(page) == []
    page.check("input[value=dystopie]")
    expect(page.locator(".pregens")).to_be_hidden()
    page.fill("#name", "Mists")
    page.click(".primary")
    page.click(".tabs [data-tab=sheets]")
    expect(page.locator(".unmade [data-list=weapons]")).to_be_visible()
