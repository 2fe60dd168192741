"""Audiences: all the screens that show one reader's page in one language. It is drawn once."""

from msgspec import Struct

from greffe.cli.web.live.streams import EventStream, message
from greffe.cli.web.pages.feed import Feed


class Update(Struct, omit_defaults=True):
    """A message's data. `parts` holds the inside of each element of the page that has changed."""

    entry: int | None = None
    row: str = ""
    flashes: list[object] = []
    parts: dict[str, str] = {}


class Audience:
    def __init__(self, head: int, parts: dict[str, str]) -> None:
        self.streams: set[EventStream] = set()
        self._head = head
        self._parts = parts

    def news(self, head: int, parts: dict[str, str], feed: Feed, *, rewritten: bool) -> bytes:
        """One message for each new entry. With none, and nothing changed, nothing is sent."""
        changed = {name: html for name, html in parts.items() if self._parts.get(name) != html}
        if rewritten:
            changed["feed"] = feed.html
        updates = _updates(range(self._head + 1, head + 1), feed)
        self._head, self._parts = head, parts
        if not updates:
            return message(Update(parts=changed), event="parts") if changed else b""
        updates[-1].parts = changed
        return b"".join(message(update, entry=update.entry) for update in updates)

    def welcome(self, last_seen: int | None, feed: Feed) -> bytes:
        """The entries that a screen has missed, then its whole page."""
        missed = range(0) if last_seen is None else range(last_seen + 1, self._head + 1)
        updates = _updates(missed, feed)
        whole = {"head": self._head, "parts": self._parts | {"feed": feed.html}}
        return b"".join(
            [*(message(u, entry=u.entry) for u in updates), message(whole, event="sync")]
        )


def _updates(numbers: range, feed: Feed) -> list[Update]:
    return [
        Update(n, drawn.html, [*drawn.row.flashes]) if (drawn := feed.rows.get(n)) else Update(n)
        for n in numbers
    ]
