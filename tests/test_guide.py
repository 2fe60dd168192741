"""The guide and the READMEs: their words, their links, and the guide as greffe serves it."""

import re
import shlex
import tomllib
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from greffe.cli.terminal.main import main
from greffe.projections.text.language import LANGUAGES
from support import browsers
from support.server import Server

ROOT = Path(__file__).parents[1]
GUIDE = ROOT / "docs" / "guide"
READERS = {"gm": "", "players": "players"}
READMES = {"en": ROOT / "README.md", "fr": ROOT / "README.fr.md"}


class Served(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.ids, self.links = set(), set()
        self._url = str(response.url)
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        self.ids |= {value for name, value in attrs if name == "id"}
        self.links |= {urljoin(self._url, to) for name, to in attrs if name in ("href", "src")}


def source(reader, language):
    return (GUIDE / f"{reader}.{language}.md").read_text("utf-8")


def in_bold(text):
    return {" ".join(words.split()) for words in re.findall(r"(?s)\*\*(.+?)\*\*", text)}


def blocks(path, kind):
    return re.findall(f"(?ms)^```{kind}\n(.*?)^```", path.read_text("utf-8"))


@pytest.fixture
def client():
    with Server(None) as server:
        yield server.client


@pytest.fixture
def room(browser):
    with (
        closing(browsers.Server(None)) as server,
        closing(browsers.Room(browser, server, "en")) as room,
    ):
        yield room
    assert room.faults == []


def press(page, words):
    page.get_by_role("button", name=words, exact=True).first.click()


def opened_by(control):
    with control.page.expect_popup() as opening:
        control.click()
    opening.value.wait_for_load_state()
    return opening.value


def start_a_campaign(room):
    gm = room.gms_page()
    gm.get_by_label("The name of the campaign").fill("London")
    press(gm, "Create")
    press(gm, "Start the session")
    return gm


@pytest.mark.parametrize("reader", READERS)
def test_both_languages_name_the_same_buttons_in_the_pages_own_words(reader):
    with next(ROOT.glob("projections/text/locale/fr/*/greffe.po")).open("rb") as file:
        french = {m.id: " ".join(m.string.split()) for m in read_po(file) if not m.pluralizable}
    english = in_bold(source(reader, "en"))
    assert english - french.keys() == set()
    assert in_bold(source(reader, "fr")) == {french[words] for words in english}


def test_every_picture_is_described_and_none_is_left_over():
    texts = "".join(source(reader, language) for reader in READERS for language in LANGUAGES)
    shown = {GUIDE / path for path in re.findall(r"!\[[^]]+]\((.+?)\)", texts)}
    assert shown == set((GUIDE / "pictures").iterdir())
    assert sum(path.stat().st_size for path in shown) < 1_200_000


def test_the_whole_guide_goes_into_the_wheel():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    assert ROOT / setup["package-dir"]["greffe.guide"] == GUIDE
    patterns = setup["package-data"]["greffe.guide"]
    packed = {path for pattern in patterns for path in GUIDE.glob(pattern)}
    assert packed == {path for path in GUIDE.rglob("*.*") if path.suffix not in (".py", ".pyc")}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("reader", READERS)
def test_it_is_served_with_no_key_in_the_readers_language(client, reader, language):
    title = source(reader, language).partition("\n")[0].removeprefix("# ")
    other = next(one for one in LANGUAGES if one != language)
    for query, accepted in (("", language), (f"?lang={language}", other)):
        page = client.get(f"/guide/{READERS[reader]}{query}", headers={"accept-language": accepted})
        assert f"<h1>{title}</h1>" in page.text
        assert "**" not in page.text


def test_no_link_is_dead_or_leaves_greffe_even_under_a_proxys_path(client):
    proxy = "https://proxy.test/table"
    for address in READERS.values():
        for language in LANGUAGES:
            page = client.get(f"/guide/{address}?lang={language}")
            page.request.url = page.url.join(f"{proxy}{page.url.raw_path.decode()}")
            for link in Served(page).links:
                assert link.startswith(f"{proxy}/")
                path, _hash, anchor = link.removeprefix(proxy).partition("#")
                target = client.get(path).raise_for_status()
                assert not anchor or unquote(anchor) in Served(target).ids, link


def test_the_address_works_without_its_last_slash(client):
    assert client.get("/guide?lang=fr").headers["location"] == "guide/?lang=fr"


@pytest.mark.parametrize(
    "path", ["gm.en.md", "state", "pictures/none.webp", "pictures/..%5Cgm.en.md"]
)
def test_nothing_else_is_served_under_it(client, path):
    assert client.get(f"/guide/{path}").status_code == 404


def test_the_first_evening_works_as_written(room):
    gm = start_a_campaign(room)
    for box, text in (("#new-scene input", "The parlour"), ("#write textarea", "A door slams.")):
        gm.locator(box).fill(text)
        gm.keyboard.press("Enter")
        expect(gm.locator(".feed")).to_contain_text(text)
    ada = gm.get_by_role("article", name="Ada Quinn")
    press(ada, "3 Mental")
    ada.get_by_label("To do what?").fill("keep calm")
    press(ada, "Roll")
    expect(gm.locator(".feed")).to_contain_text("keep calm")
    gm.locator("summary", has_text="End the session").click()
    press(gm, "End the session")
    recap = opened_by(gm.locator("li", has_text="For everyone").get_by_text("Preview"))
    for text in ("The parlour", "A door slams.", "keep calm"):
        expect(recap.locator("body")).to_contain_text(text)


def test_each_page_opens_its_guide_in_a_tab_of_its_own(room):
    gm = start_a_campaign(room)
    gm.get_by_label("Menu").click()
    guides = [opened_by(gm.get_by_role("link", name="Guide"))]
    expect(gm.get_by_role("link", name="Guide")).to_be_hidden()
    phone = room.open(gm.locator("#television a").get_attribute("href") + "join", browsers.PHONE)
    link = phone.get_by_role("link", name="The player's guide")
    guides.append(opened_by(link))
    phone.get_by_role("button", name="Ada").tap()
    press(gm, "Admit")
    expect(phone.locator("body")).to_have_attribute("data-who", "ada")
    expect(phone.locator("body")).to_have_attribute("data-link", "live")
    browsers.turn_to(phone, "notebook")
    guides.append(opened_by(link))
    assert [page.title() for page in guides] == ["The GM's guide", *["The player's guide"] * 2]
    for page in guides[:2]:
        page.set_viewport_size(browsers.PHONE["viewport"])
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert browsers.serious_findings(page) == []


def test_both_readmes_give_the_same_two_commands():
    english, french = (blocks(path, "sh") for path in READMES.values())
    assert english == french
    assert len(english) == 2


def test_the_french_readmes_example_prints_what_it_shows(capsys, monkeypatch):
    monkeypatch.setenv("GREFFE_LANG", "fr")
    (example,) = blocks(READMES["fr"], "console")
    for step in example.split("$ greffe ")[1:]:
        command, _newline, shown = step.partition("\n")
        assert main(shlex.split(command)) == 0, command
        printed = capsys.readouterr().out
        assert not shown or printed.split() == shown.split()
