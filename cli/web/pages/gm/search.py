"""What the search field finds: people, actions, notes and rules, and then past entries."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from greffe.cli.web.forms import derived, gm, offers, wording
from greffe.cli.web.forms.field_specs import Stage
from greffe.cli.web.forms.model import Shortcut, shortcut
from greffe.cli.web.pages.cards import blocks
from greffe.cli.web.pages.gm.preparation import house_rules
from greffe.cli.web.pages.rendering import draw
from greffe.domain.basics.names import fold
from greffe.domain.campaign.mending.rewording import words_of
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.exports.search import Hit
from greffe.projections.reports import feed
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _
from greffe.projections.text.lines import dotted
from greffe.replays.application.view import View

_MOST = 8
_MOST_ENTRIES = 40


class _Someone(NamedTuple):
    id: CharacterId
    name: str
    detail: str = ""
    portrait: str = ""


class _Query:
    """A text fits if each word typed starts one of its own, whatever the case and accents."""

    def __init__(self, typed: str) -> None:
        self.words = _words(typed)

    def fits(self, *texts: str) -> bool:
        own = _words(" ".join(texts))
        return all(any(word.startswith(typed) for word in own) for typed in self.words)

    def touches(self, text: str) -> bool:
        return any(word.startswith(typed) for word in _words(text) for typed in self.words)


def found(view: View, typed: str) -> str:
    """With nothing typed, every action that applies."""
    table, query = view.table, _Query(typed)
    stage = Stage(table, view.secrets.waiting(table), scenes=view.plan().titles)
    actions = sorted(_actions(stage, query), key=lambda action: fold(action.label))
    if not query.words:
        is_blank = not typed.strip()
        return draw("found", [], actions if is_blank else [], [], [], is_blank, library="search")
    people = list(_people(stage, view.secrets.real_names(), query))
    notes = [note for note in view.notes().all if query.fits(note.text, note.scene, note.about)]
    rules = [rule for rule in _rules(table) if query.fits(*rule)]
    lists = (some[:_MOST] for some in (people, actions, notes, rules))
    return draw("found", *lists, query.fits(_("Another campaign")), library="search")


def past(view: View, typed: str) -> str:
    hits = view.search(typed, latest=_MOST_ENTRIES + 1).entries
    latest = hits[::-1][:_MOST_ENTRIES]
    episodes = {session: view.episode(session) for session in {hit.session for hit in latest}}
    told = [(hit, _as_its_card(episodes[hit.session], hit)) for hit in latest]
    return draw("past", told, len(hits) > len(latest), library="search")


def _as_its_card(episode: Episode, hit: Hit) -> str:
    """A correction has no card, and is found by its own words."""
    moment = episode.at(hit.entry)
    if feed.corrects(moment):
        return words_of(moment.entry.command) or _("Corrected")
    cards = blocks(feed.as_it_stands(episode, moment))[::-1]
    return dotted(*(text for card in cards for text in (card.title, card.detail)))


def _people(stage: Stage, real: Mapping[CharacterId, str], query: _Query) -> Iterator[_Someone]:
    """Of those who have left the table, it keeps only the names, with no case or accents."""
    table = stage.table
    for one in sorted((*table.characters.values(), *stage.hidden), key=lambda one: one.retired):
        sheet, real_name = one.sheet, real.get(one.id, one.name)
        if query.fits(one.name, real_name, sheet.player):
            detail = dotted(real_name != one.name and real_name, sheet.player or sheet.about)
            yield _Someone(one.id, one.name, detail, sheet.portrait)
    gone = {who: name for name, who in table.former_names.items() if who not in table.characters}
    for who, name in reversed(gone.items()):
        if query.fits(name, real.get(who, "")):
            yield _Someone(who, real.get(who) or name.title())


def _actions(stage: Stage, query: _Query) -> Iterator[Shortcut]:
    """One that is someone's is made for them, once their name is typed beside its own."""
    game = stage.table.game
    for kind in offers.offered(stage):
        title = wording.title(game, kind)
        if query.fits(title):
            yield gm.opening(game, kind)
        elif derived.acts_for_someone(game, kind) and query.touches(title):
            for one in offers.takers(stage, kind):
                if query.fits(title, one.name):
                    yield shortcut(dotted(title, one.name), kind, who=one.id)


def _rules(table: AnyTable) -> Iterator[tuple[str, str, str]]:
    """Each row of the book's tables under its table's title, and each house rule's value."""
    for title, rows in gm.controls(table.game).references(table):
        yield from ((title, key, text) for key, text in rows)
    for rule in house_rules(table):
        yield "", next(one.label for one in rule.choices if one.value == rule.value), rule.text


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
