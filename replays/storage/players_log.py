"""The players' log: the table's stored lines in a text file. It is read as data, never trusted."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import msgspec

from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.limits import LINE_LIMIT
from greffe.domain.log.events import Voided
from greffe.projections.text.language import N_, _
from greffe.replays.errors import bad_line, using
from greffe.replays.storage.chain import SEARCHES, line_of
from greffe.replays.storage.codec import UNREADABLE, Codec, encode

SAVED_AGAIN = N_(
    "this file was saved again by another program, so it cannot be checked. Ask for the log again,"
    " and keep it as it comes."
)

_PAGE_BYTES = 200_000
_LINE_END = b" \t\r\n"
# How greffe starts a line, and how an editor spreads an entry out, lists them or parts them by CR.
_AS_WRITTEN = re.compile(rb'\{("format":\d+,)?"entry":[^,]*,"session":')
_LAID_OUT = re.compile(rb"\s*([\[{]$|\[\s*\{|\{\s.*,$|[^\r]*\}\r\{)")


class PlayersLog:
    """One entry on each line. A byte-order mark, CRLF and blank lines are not part of it."""

    withholds = True

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self.codec: Codec | None = None
        self._file = file
        self._starts = array("q")
        self._line_numbers = array("q")
        with using(path):
            self._find_lines()
        self.head = len(self._starts)
        if self.head and _LAID_OUT.match(line_of(self, 1)):
            raise bad_line(path, self.line_number(1), _(SAVED_AGAIN))

    def pages(self, numbers: range) -> Iterator[list[bytes]]:
        start = numbers.start - 1
        while start < numbers.stop - 1:
            limit = self._starts[start] + _PAGE_BYTES
            stop = bisect_left(self._starts, limit, start + 1, numbers.stop - 1)
            with using(self.path):
                self._file.seek(self._starts[start])
                lines = (line.rstrip(_LINE_END) for line in iter(self._read_line, b""))
                page = list(islice(filter(None, lines), stop - start))
            page += [b""] * (stop - start - len(page))  # The file was cut since it was opened.
            yield page
            start = stop

    def filed(self, first: str, last: str) -> list[int]:
        bookmarks, numbers = self._index
        return sorted(numbers[bisect_left(bookmarks, first) : bisect_right(bookmarks, last)])

    def search(self, name: str) -> list[tuple[int, str]]:
        parts = [part.encode() for part in SEARCHES[name]]
        filed = zip(*self._index, strict=True)
        return sorted((n, key) for key, n in filed if all(p in line_of(self, n) for p in parts))

    def in_use(self, first: str, last: str) -> set[str]:
        bookmarks = self._index[0]
        return set(bookmarks[bisect_left(bookmarks, first) : bisect_right(bookmarks, last)])

    def vouches(self, number: int, line: bytes) -> bool | None:
        """It is verified whole before it is believed, which checks every hash."""
        return True

    def line_number(self, entry: int) -> int:
        """Where an editor shows an entry."""
        return self._line_numbers[min(entry, self.head) - 1]

    def was_saved_again(self, entry: int) -> bool:
        """Whether an entry's keys, spaces, escapes or accents are not as greffe writes them."""
        line = line_of(self, entry)
        try:
            read = msgspec.json.decode(line)
            is_an_entry = isinstance(read, dict) and read.keys() >= {"entry", "session"}
            composed = unicodedata.is_normalized("NFC", line.decode())
            as_written = composed and _AS_WRITTEN.match(line) and encode(read) == line
            return is_an_entry and not as_written
        except UNREADABLE:
            return entry < self.head and bool(_LAID_OUT.match(line))

    @cached_property
    def _index(self) -> tuple[list[str], list[int]]:
        """Bookmarks and their entries, sorted. A line that cannot be read is for verify to name."""
        assert self.codec is not None
        found: list[tuple[str, int]] = []
        withheld = set()
        for number, line in enumerate(chain.from_iterable(self.pages(range(1, self.head + 1))), 1):
            with suppress(*UNREADABLE):
                if stand_in := self.codec.withheld(line):
                    withheld.add(number)
                events = (stand_in or self.codec.facts.decode(line)).events
                bookmarks = [event.bookmark for event in events if event.bookmark]
                # What replaces a withheld entry is also filed where that entry would have been.
                inherits = events and isinstance(events[0], Voided) and events[0].entry in withheld
                found += ((bookmark, number) for bookmark in bookmarks[: None if inherits else 1])
        found.sort()
        return [bookmark for bookmark, _number in found], [number for _bookmark, number in found]

    def _find_lines(self) -> None:
        position = len(BOM_UTF8) if self._file.read(len(BOM_UTF8)) == BOM_UTF8 else 0
        self._file.seek(position)
        for number, line in enumerate(iter(self._read_line, b""), 1):
            if len(line.rstrip(b"\r\n")) > LINE_LIMIT:
                fault = _("it is over 1 MB, so greffe did not write it. Ask for the log again.")
                raise bad_line(self.path, number, fault)
            if line.rstrip(_LINE_END):
                self._starts.append(position)
                self._line_numbers.append(number)
            position += len(line)

    def _read_line(self) -> bytes:
        return self._file.readline(LINE_LIMIT + len(b"\r\n"))
