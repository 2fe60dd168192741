"""The frames of a page's replay: the cards that each entry changed, as the fold gave them."""

from collections.abc import Iterator
from heapq import heappop, heappush

from msgspec import Struct

from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment
from greffe.projections.recap.formats.replay_lines import is_bookkeeping
from greffe.projections.recap.highlights import highlights
from greffe.projections.reports.status import on_stage, whereabouts
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _
from greffe.projections.text.lines import dotted
from greffe.projections.wording import games
from greffe.projections.wording.cards import Meter
from greffe.projections.wording.sheets import card_of, changed_characters, stale_cards


class Frames(Struct, frozen=True):
    """`data` is for the page's script. Its cards name each of their `pieces` by its place there.

    A piece is a meter, or the hash of a portrait.
    """

    data: dict[str, object]
    pieces: list[Meter | str]


class Stop(Struct, frozen=True):
    """Where a reader may want to go. `kind` is `cut` for a scene, `round` or `turn`."""

    entry: int
    kind: str
    title: str


def stops(episode: Episode) -> list[Stop]:
    """By entry. What was written into this session during a later one has no frame here."""
    marks = [Stop(m.entry, "turn" if m.is_turn else "cut", m.text) for m in highlights(episode)]
    told = {mark.entry for mark in marks}
    falls = (fall for fall in _falls(episode) if fall.entry not in told)
    found = (stop for stop in (*marks, *falls, *_rounds(episode)) if stop.entry in episode.span)
    return sorted(found, key=lambda stop: stop.entry)


def _falls(episode: Episode) -> Iterator[Stop]:
    """Where a card turns to alarm."""
    for moment in episode.live:
        for character in changed_characters(moment.before, moment.after):
            earlier = moment.before.characters.get(character.id)
            if earlier and (card := card_of(moment.after, character)).alarm:
                was = card_of(moment.before, earlier)
                if not was.alarm:
                    news = (state for state in card.states if state not in was.states)
                    yield Stop(moment.number, "turn", dotted(card.name, *news))


def _rounds(episode: Episode) -> Iterator[Stop]:
    sheets, last = games.sheets(episode.table.game), None
    for moment in episode.live:
        if moment.entry.command.plays:
            number = sheets.situation(moment.after)[1].get("round")
            if number and number != last:
                yield Stop(moment.number, "round", _("Round {number}", number=number))
            last = number


def frames(episode: Episode) -> Frames:
    """A step names only the slots that changed, each with a place in `cards` or null for none."""
    slots = _Slots()
    stage = _Stage(episode.moments[0].before)
    place = ""
    steps = []
    for moment in episode.moments:
        step: dict[str, object] = {"entry": moment.number}
        steps.append(step)
        if moment.entry.is_withheld or is_bookkeeping(moment):
            step["passed"] = True
        if moment.entry.is_withheld:
            continue
        if changed := stage.advance(moment):
            step["slots"] = slots.fill(changed)
        if (here := whereabouts(moment.after)) != place:
            step["place"] = place = here
    data: dict[str, object] = {
        "cards": list(stage.cards),
        "facts": list(stage.facts),
        "steps": steps,
    }
    return Frames(data, list(stage.pieces))


class _Slots:
    """A card keeps its slot for as long as it shows, so that none moves when another goes."""

    def __init__(self) -> None:
        self._taken: dict[CharacterId, int] = {}
        self._free: list[int] = []

    def fill(self, changed: dict[CharacterId, int | None]) -> dict[int, int | None]:
        filled: dict[int, int | None] = {}
        for who in (who for who, card in changed.items() if card is None):
            filled[slot := self._taken.pop(who)] = None
            heappush(self._free, slot)
        for who in (who for who, card in changed.items() if card is not None):
            if who not in self._taken:
                self._taken[who] = heappop(self._free) if self._free else len(self._taken)
            filled[self._taken[who]] = changed[who]
        return filled


class _Stage:
    """The cards on show. Only those that an entry may have changed are drawn again."""

    def __init__(self, table: AnyTable) -> None:
        self.cards: dict[object, int] = {}
        self.facts: dict[object, int] = {}
        self.pieces: dict[Meter | str, int] = {}
        self._table = table
        self._shown: dict[CharacterId, int] = {}
        self._settled = False

    def advance(self, moment: Moment) -> dict[CharacterId, int | None]:
        """The cards that come, change or go with an entry."""
        before, table, shown = self._table, moment.after, self._shown
        self._table = table
        stale = stale_cards(before, table)
        # Someone who is hurt from outside the scene is shown for that entry.
        known = moment.before.characters
        touched = [
            c for c in changed_characters(moment.before, table) if c.id in known and not c.retired
        ]
        same_cast = before.scene is table.scene and len(before.characters) == len(table.characters)
        if self._settled and same_cast and not stale and not touched:
            return {}
        cast = on_stage(table)
        now = self._shown = {
            c.id: shown[c.id] if c.id in shown and c.id not in stale else self._draw(c)
            for c in (*cast, *touched)
        }
        self._settled = len(now) == len(cast)
        return {who: now.get(who) for who in shown | now if shown.get(who) != now.get(who)}

    def _draw(self, character: AnyCharacter) -> int:
        card = card_of(self._table, character)
        pieces: list[Meter | str] = [card.portrait, *card.meters]
        face, *meters = (self.pieces.setdefault(piece, len(self.pieces)) for piece in pieces)
        written = self.facts.setdefault(card.facts, len(self.facts))
        look = (card.name, card.role, tuple(meters), card.states, face, card.alarm, written)
        return self.cards.setdefault(look, len(self.cards))
