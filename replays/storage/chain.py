"""Numbered lines, each of which holds the hash of the one before."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Protocol

from greffe.domain.basics import proofs
from greffe.replays.storage.codec import withheld_line

# Rare entries, which their bookmark files among many others, and what their lines hold.
SEARCHES = {
    "disputes": ('{"type":"dispute.raised"',),
    "verdicts": ('{"type":"dispute.ruled"',),
    "amended_fixes": ('"amends":', '{"type":"entry.fixing"'),
    "retitlings": ('{"type":"entry.retitled"',),
}


class Log(Protocol):
    """A campaign file's stream, or a players' log."""

    @property
    def path(self) -> Path: ...

    @property
    def withholds(self) -> bool:
        """Whether a withheld line can stand for an entry. The GM's file keeps every line."""

    def pages(self, numbers: range) -> Iterator[list[bytes]]: ...

    def filed(self, first: str, last: str) -> list[int]:
        """The numbers, in order, of the entries between two bookmarks."""

    def search(self, name: str) -> list[tuple[int, str]]:
        """The number and bookmark, in order, of each entry that one of `SEARCHES` finds."""

    def in_use(self, first: str, last: str) -> set[str]:
        """The bookmarks between these two under which any entry is filed."""

    def vouches(self, number: int, line: bytes) -> bool | None:
        """Whether a line has the hash that the log keeps of it, or None if it keeps none."""


def line_of(log: Log, number: int) -> bytes:
    (line,) = chain.from_iterable(log.pages(range(number, number + 1)))
    return line


def follows(line: bytes, previous: bytes) -> bool:
    """Enough to tell damage, without decoding. Telling a forgery is for `verify`."""
    return proofs.fingerprint(previous).encode() in line


def fingerprint_in(log: Log, line: bytes) -> str:
    """The hash of a line or, for one that is withheld, of the line that it stands for."""
    claims = withheld_line(line) if log.withholds else None
    return claims.withheld if claims else proofs.fingerprint(line)
