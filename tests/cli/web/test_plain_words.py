"""No page speaks as a terminal does, or shows a proof, outside the tick that opens the proofs."""

import re
from html.parser import HTMLParser
from string import Formatter

import pytest

from greffe.cli.web.forms import derived
from greffe.cli.web.forms.controls import shape_of
from greffe.cli.web.forms.model import shortcut
from greffe.cli.web.pages.gm.panels import PANELS
from greffe.domain.basics.notices import Notice
from greffe.domain.games import GAMES
from greffe.projections.text.language import LANGUAGES, as_typed, speaking
from greffe.projections.wording import games, refusals
from support.gm import Gm
from support.server import Server

FORBIDDEN = {
    "an option": r"(?<![\w-])--[a-zé]",
    "a verb": r"\b(?:Use|Type|Utilisez|Tapez)\s?: ",
    "an entry's number": r"(?i:\b(?:entry|entries|entrées?)\s+(?:n°\s*)?\d)",
    "a field for a number": r"(?i:^(?:entry|entrée|number of the note)$|(?:after|right) entry$)",
    "an S number": r"\bS\d+\b",
    "a hash": r"(?<!/)\b[0-9a-f]{16,}\b",  # A link has its key.
    "cryptography": r"(?i:\b(?:nonce|anchor|ancre|hash)\b)",
    "a drawing in characters": "[●○█▓▒░]",
}
_VOID = {"input", "br", "meta", "link", "img", "hr"}
_SHEET = "sheet of "
# Each moment draws other controls on the board and on the seats.
EVENINGS = {
    "hyde": [
        "add Zoe --mental 2 --physique 1 --social 0 --gear Cane --talent Lockpicking=1",
        "session start\n add Zed --npc --secret --rank boss\n call zoe m 9",
        "introduce zed\n roll zoe s 15 --dice 1,2",
        "up zoe 10 --why fear",
        "session end\n note A fright --memory zoe\n note It rained --after 3",
        "session start",
    ],
    "dystopie": [
        "add Zoe --physical Agilité=3 --skill Tir=6 --corpus 4 --weapon Pistolet=3 --health 8",
        "session start\n add Zed --npc --secret --physical Force=2\n call zoe agilité",
        "introduce zed\n decline zoe\n wound zoe 1\n fight zoe zed --dice 10,1",
        "next\n attack zed zoe force --dice 1,2",
        "session end\n note A fright --memory zoe\n note It rained --after 3",
        "session start",
    ],
}


class Reading(HTMLParser):
    """What a person reads or hears in a page, and the drawers that its buttons open."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.drawers, self._unread = [], [], [False]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        held = {name: value or "" for name, value in attrs}
        # The monogram of Sentry 1 is no S number, and a message is written for Discord.
        is_exempt = not {"proofs", "face", "message"}.isdisjoint(held.get("class", "").split())
        unread = self._unread[-1] or is_exempt or tag in ("script", "template")
        if not unread:
            self.texts += (held.get(name, "") for name in ("aria-label", "placeholder", "title"))
        if "data-form" in held:
            self.drawers.append(f"screen/{held['data-form']}")
        if "data-menu" in held:
            self.drawers.append(f"screen/menu?who={held['data-menu']}")
        if "data-sheet" in held:
            self.drawers.append(f"{_SHEET}{held['data-sheet']}")
        if tag not in _VOID:
            self._unread.append(unread)

    def handle_endtag(self, tag):
        if tag not in _VOID and len(self._unread) > 1:
            self._unread.pop()

    def handle_data(self, data):
        if not self._unread[-1]:
            self.texts.append(data.strip())


def opening(game, kind, who):
    """A form that acts on an entry or a note is opened from it."""
    numbers = {field.name for field in shape_of(game, kind).fields} & {"entry", "number"}
    return shortcut("", kind, {"who": who}, **dict.fromkeys(numbers, 1)).route


def findings(game, texts):
    rules = (name for rule in games.messages(game).HOUSE_RULES for name in (rule, as_typed(rule)))
    patterns = FORBIDDEN | {"a rule's id": "|".join(name for name in rules if "-" in name)}
    return {
        (what, text)
        for text in texts
        for what, pattern in patterns.items()
        if re.search(pattern, text)
    }


def read(link, route, language):
    headers = {"accept-language": language}
    if route.startswith(_SHEET):
        answer = link.post("screen/sheets", json={"shown": route[len(_SHEET) :]}, headers=headers)
        return Reading(answer.raise_for_status().json()["html"])
    answer = link.get(route, headers=headers)
    assert answer.status_code < 500, route
    return Reading(answer.text if answer.is_success else answer.json()["error"]["message"])


def walk(game, language, gm, due, opened):
    """What is found in these pages, and behind their buttons that are not yet `opened`."""
    found = set()
    for link, route in due:
        page = read(link, route, language)
        due += ((gm, drawer) for drawer in set(page.drawers) - opened)
        opened.update(page.drawers)
        with speaking(language):
            found |= {(route[:70], *one) for one in findings(game, page.texts)}
    return found


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_no_board_seat_or_sheet_speaks_like_a_terminal_as_an_evening_goes(tmp_path, game, language):
    first, *later = EVENINGS[game]
    campaign, found, opened = Gm.new(tmp_path / "evening.greffe", game).play(first), set(), set()
    with Server(campaign.path, throttled=False) as server:
        gm, ((who, seat),) = server.gm, server.seats.items()
        server.table.post("requests", json={"who": who}).raise_for_status()
        for commands in ("", *later):
            for command in commands.splitlines():
                gm(command.strip())
            due = [(link, "") for link in (gm, seat, server.table)]
            due += [(gm, _SHEET), *((gm, f"screen/panel?name={name}") for name in PANELS)]
            found |= walk(game, language, gm, due, opened)
    assert {f"{_SHEET}new-adversary", f"screen/menu?who={who}"} <= opened
    assert not found, "\n".join(map(str, sorted(found)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_no_page_speaks_like_a_terminal(demo, game, language):
    with Server(demo(game).path, throttled=False) as server:
        gm, (who, seat) = server.gm, next(iter(server.seats.items()))
        entries = range(1, gm.state()["entries"] + 1)
        forms = (opening(game, kind, who) for kind in derived.listed(game))
        due = [
            *((link, "") for link in (gm, seat, server.table)),
            (server.table, "join"),
            *((gm, f"screen/panel?name={name}") for name in PANELS),
            *((gm, f"screen/{route}") for route in forms),
            (gm, "screen/panel?name=afterwards&session=1"),
            (gm, "screen/brief"),
            (gm, "screen/evening"),
            (gm, "screen/search"),
            (gm, "campaigns"),
            (gm, _SHEET),
            *((gm, f"screen/entry?entry={entry}") for entry in entries),
            *((seat, f"audit?entry={entry}") for entry in entries),
        ]
        found = walk(game, language, gm, due, set())
    assert not found, "\n".join(map(str, sorted(found)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_no_refusal_or_warning_on_a_page_speaks_like_a_terminal(game, language):
    def worded(reason, template):
        names = {name for _text, name, _spec, _how in Formatter().parse(template) if name}
        return refusals.word(Notice(reason, **dict.fromkeys(names, "7")))

    with speaking(language), refusals.for_pages():
        templates = {**refusals.WORDS, **games.messages(game).WORDS}
        assert findings(game, map(worded, templates, templates.values())) == set()
