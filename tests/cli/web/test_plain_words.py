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


class Reading(HTMLParser):
    """What a person reads or hears in a page, and the drawers that its buttons open."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.drawers, self._unread = [], [], [False]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        held = {name: value or "" for name, value in attrs}
        is_proof = "proofs" in held.get("class", "").split()
        unread = self._unread[-1] or is_proof or tag in ("script", "template")
        if not unread:
            self.texts += (held.get(name, "") for name in ("aria-label", "placeholder", "title"))
        if "data-form" in held:
            self.drawers.append(f"screen/{held['data-form']}")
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


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_no_page_speaks_like_a_terminal(demo, game, language):
    with Server(demo(game).play("session start").path, throttled=False) as server:
        gm, (who, seat) = server.gm, next(iter(server.seats.items()))
        entries = range(1, gm.state()["entries"] + 1)
        forms = (opening(game, kind, who) for kind in derived.listed(game))
        due = [
            *((link, "") for link in (gm, seat, server.table)),
            (server.table, "join"),
            *((gm, f"screen/panel?name={name}") for name in PANELS),
            *((gm, f"screen/{route}") for route in forms),
            (gm, "screen/evening"),
            *((gm, f"screen/entry?entry={entry}") for entry in entries),
            *((seat, f"audit?entry={entry}") for entry in entries),
        ]
        found = set()
        for link, route in due:
            answer = link.get(route, headers={"accept-language": language})
            assert answer.status_code < 500, route
            page = Reading(answer.text if answer.is_success else answer.json()["error"]["message"])
            due += {(gm, drawer) for drawer in page.drawers}.difference(due)
            with speaking(language):
                found |= {(route[:70], *one) for one in findings(game, page.texts)}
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
