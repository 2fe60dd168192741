"""A book's search, a seat's notebook, and a person's page on the GM's screen."""

from playwright.sync_api import expect

from support.browsers import PHONE, serious_findings, turn_to

MEETING = """
    scene "The parlour"
    add Harrowby --npc --mental 2 --physique 3 --social 2
    note "Harrowby left a médaille"
    ada m 9
    note "Harrowby smells of phenol" --to theo
    note "Harrowby owes money" --secret
"""


def test_a_books_search_leads_to_a_person_and_to_an_old_session(browser, hyde, tmp_path):
    hyde.play(MEETING + "session end\n session start\n" * 5)
    (path := tmp_path / "book.html").write_text(hyde.text("recap --all --format html"), "utf-8")
    with browser.new_context(**PHONE) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.goto(path.as_uri())
        expect(page.locator("#s1")).to_have_count(0)
        page.get_by_label("Search").fill("MEDAIL harr")
        found = page.locator(".fact:visible")
        expect(found).to_contain_text(["Harrowby left a médaille"])
        found.get_by_role("link", name="Session 1 · The parlour").tap()
        expect(page.locator("#s1:target, #s1 :target")).to_be_in_viewport()
        expect(page.locator("#s1 .check")).to_have_attribute("data-state", "holds")

        page.go_back()
        expect(found).to_have_count(1)
        page.get_by_label("Search").fill("harrowby")
        page.locator("#met a").tap()
        expect(page.locator(".person:visible .fact")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        page.goto(f"{path.as_uri()}?again#s2")
        expect(page.locator("#s2 h1")).to_be_in_viewport()
        assert errors == []
    with browser.new_context(**PHONE, java_script_enabled=False) as context:
        (page := context.new_page()).goto(path.as_uri())
        page.locator("#met a").tap()
        page.locator(".person:visible .fact a").tap()
        expect(page.locator("#s1:target, #s1 :target")).to_be_in_viewport()


def test_a_notebook_is_fetched_when_it_is_in_view_and_has_news(gather, hyde):
    room = gather(hyde.play(MEETING + "session end\n session start"))
    page, fetched = room.seat("theo"), []
    page.on("request", lambda request: "/notebook?" in request.url and fetched.append(request))
    room.server.gm("note 'Harrowby limps'")
    expect(page.locator(".feed")).to_contain_text("limps")
    assert fetched == []

    turn_to(page, "notebook")
    page.get_by_label("Search").fill("medaille")
    expect(page.locator(".fact:visible")).to_contain_text(["Session 1 · The parlour"])
    page.get_by_label("Search").fill("harrowby")
    page.locator("#met button").tap()
    person = page.locator(".dossier:visible")
    expect(person.get_by_text("phenol")).to_be_hidden()
    person.locator("summary").tap()
    expect(person.get_by_text("phenol")).to_be_visible()
    assert serious_findings(page) == []

    room.server.gm("dice d6")
    expect(page.locator(".feed")).to_contain_text("d6")
    assert len(fetched) == 1
    room.server.gm("note 'Harrowby drinks'")
    expect(person).to_contain_text("drinks")
    room.server.gm("undo", "retract S1")
    expect(page.locator("#known")).not_to_contain_text("drinks")
    expect(page.locator("#known")).not_to_contain_text("phenol")

    person.get_by_role("button", name="Notebook").tap()
    page.get_by_label("Search").fill("")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my book").tap()
    assert "For Theo Sutcliffe only" in download.value.path().read_text("utf-8")


def test_the_gm_finds_someone_who_has_left_and_the_curtain_hides_their_secrets(gather, hyde):
    page = gather(hyde.play(MEETING + "session end\n session start")).gms_page()
    page.locator("#typed").fill("harrowby")
    page.keyboard.press("Enter")
    secret, known = (page.locator(".dossier").get_by_text(one) for one in ("owes", "médaille"))
    expect(secret).to_be_visible()
    assert serious_findings(page) == []
    page.keyboard.press("F2")
    expect(secret).to_be_hidden()
    expect(known).to_be_visible()
