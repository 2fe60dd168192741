"""Audiences: all the screens that show one reader's page in one language. It is drawn once."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from greffe.cli.web.live.abridging import abridged
from greffe.cli.web.live.streams import EventStream, message
from greffe.cli.web.pages.feed import Feed
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.wording.games import Flash
from greffe.projections.wording.sheets import card_of


class Update(Struct, omit_defaults=True):
    """A message's data. `parts` holds the inside of each element of the page that has changed."""

    entry: int | None = None
    row: str = ""
    flashes: list[Flash] = []
    parts: dict[str, str] = {}


def digest_of(parts: dict[str, str]) -> str:
    """By this a page that has just loaded tells its stream what it holds."""
    return sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:32]


class Audience:
    def __init__(self, head: int, parts: dict[str, str]) -> None:
        self.streams: set[EventStream] = set()
        self._head = head
        self._parts = parts

    def news(self, head: int, parts: dict[str, str], feed: Feed, *, rewritten: bool) -> bytes:
        """One message for each new entry. With none, and nothing changed, nothing is sent."""
        changed = {
            name: abridged(html, former or "")
            for name, html in parts.items()
            if (former := self._parts.get(name)) != html
        }
        if rewritten:
            changed["feed"] = feed.html
        updates = _updates(range(self._head + 1, head + 1), feed)
        self._head, self._parts = head, parts
        if not updates:
            return message(Update(parts=changed), event="parts") if changed else b""
        updates[-1].parts = changed
        return b"".join(message(update, entry=update.entry) for update in updates)

    def welcome(self, last_seen: int | None, drawn: str, feed: Feed, table: AnyTable) -> bytes:
        """The entries that a screen has missed, less the flashes that are over, then its page.

        If that is the page that it has `drawn`, the parts are only named.
        """
        missed = range(0) if last_seen is None else range(last_seen + 1, self._head + 1)
        updates, lasting = _updates(missed, feed), _lasting(feed, table)
        for update in updates:
            update.flashes = [f for f in update.flashes if (update.entry, f.befalls) in lasting]
        parts = self._parts | {"feed": feed.html}
        has_them = last_seen == self._head and drawn == digest_of(parts)
        whole = {
            "head": self._head,
            "parts": dict.fromkeys(parts) if has_them else parts,
            "lasting": lasting,
        }
        return b"".join(
            [*(message(u, entry=u.entry) for u in updates), message(whole, event="sync")]
        )


def _lasting(feed: Feed, table: AnyTable) -> list[tuple[int, CharacterId | None]]:
    """The entry and subject of each flash that is still news: what befell them holds yet."""
    latest = {flash.befalls: n for n, drawn in feed.rows.items() for flash in drawn.row.flashes}

    def holds(entry: int, who: CharacterId | None) -> bool:
        if who is None:
            return entry == max(feed.rows)
        return who in table.characters and card_of(table, table.characters[who]).alarm

    return [(entry, who) for who, entry in latest.items() if holds(entry, who)]


def _updates(numbers: range, feed: Feed) -> list[Update]:
    return [
        Update(n, drawn.html, [*drawn.row.flashes]) if (drawn := feed.rows.get(n)) else Update(n)
        for n in numbers
    ]
