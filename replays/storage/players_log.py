"""The players' log: the table's stored lines in a text file. It is read as data, never trusted."""

from array import array
from bisect import bisect_left, bisect_right
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.limits import LINE_LIMIT
from greffe.domain.log.events import Voided
from greffe.projections.text.language import _
from greffe.replays.errors import bad_line, using
from greffe.replays.storage.codec import UNREADABLE, Codec

_PAGE_BYTES = 200_000
_LINE_END = b" \t\r\n"


class PlayersLog:
    """Line N is entry N. A byte-order mark, CRLF and blank lines at the end are not part of it."""

    withholds = True

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self.codec: Codec | None = None
        self._file = file
        self._starts = array("q")
        self.head = 0
        with using(path):
            self._find_lines()

    def pages(self, numbers: range) -> Iterator[list[bytes]]:
        start = numbers.start - 1
        while start < numbers.stop - 1:
            limit = self._starts[start] + _PAGE_BYTES
            stop = bisect_left(self._starts, limit, start + 1, numbers.stop - 1)
            with using(self.path):
                self._file.seek(self._starts[start])
                page = [self._read_line().rstrip(_LINE_END) for _line in range(start, stop)]
            yield page
            start = stop

    def filed(self, first: str, last: str) -> list[int]:
        bookmarks, numbers = self._index
        return sorted(numbers[bisect_left(bookmarks, first) : bisect_right(bookmarks, last)])

    def vouches(self, number: int, line: bytes) -> bool | None:
        """It is verified whole before it is believed, which checks every hash."""
        return True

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
        while line := self._read_line():
            self._starts.append(position)
            position += len(line)
            if len(line.rstrip(b"\r\n")) > LINE_LIMIT:
                fault = _("it is over 1 MB, so greffe did not write it. Ask for the log again.")
                raise bad_line(self.path, len(self._starts), fault)
            if line.rstrip(_LINE_END):
                self.head = len(self._starts)

    def _read_line(self) -> bytes:
        return self._file.readline(LINE_LIMIT + len(b"\r\n"))
