"""The history of a table: its entries, and the state after any one of them.

It folds recorded facts. It never rolls or decides, and it cannot reach the screen.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from greffe.domain import proofs
from greffe.domain.corrections import footing
from greffe.domain.entry import FORMAT, NO_PREVIOUS, RULES_VERSION, Entry
from greffe.domain.events import about
from greffe.domain.ledger import Ledger
from greffe.domain.notices import Refusal, Why
from greffe.domain.sessions import opening
from greffe.domain.table import AnyTable
from greffe.domain.timeline import Timeline
from greffe.projections.language import _
from greffe.projections.moments import Moment
from greffe.replays.codec import UNREADABLE, Codec, preamble
from greffe.replays.errors import GreffeError, newer
from greffe.replays.snapshots import SPACING, Snapshot, Snapshots

_TIMELINES_KEPT = 4


class Log(Protocol):
    """Numbered lines: a campaign file's stream, or a players' log."""

    @property
    def path(self) -> Path: ...

    def pages(self, numbers: range) -> Iterator[list[bytes]]: ...

    def filed(self, first: str, last: str) -> list[int]:
        """The numbers, in order, of the entries whose bookmarks lie between these two."""


class History:
    """Entries up to `head`. The log only grows, so what others append meanwhile changes nothing."""

    def __init__(
        self, log: Log, codec: Codec, head: int, snapshots: Snapshots | None = None
    ) -> None:
        self.log = log
        self.codec = codec
        self.game = codec.game
        self.head = head
        self._snapshots = snapshots
        self._timelines: deque[Timeline] = deque(maxlen=_TIMELINES_KEPT)
        self._ledger = (0, Ledger())

    def lines(self, numbers: range) -> Iterator[bytes]:
        return chain.from_iterable(self.log.pages(numbers))

    def fingerprint(self, number: int) -> str:
        return proofs.fingerprint(line_of(self.log, number)) if number else NO_PREVIOUS

    def entry(self, number: int) -> Entry:
        self.require(number)
        return self._decode(line_of(self.log, number), number)

    def require(self, number: int) -> None:
        if not 1 <= number <= self.head:
            raise Refusal(Why.NO_SUCH_ENTRY, entry=number, last=self.head)

    def filed(self, first: str, last: str = "") -> list[Entry]:
        return [self.entry(n) for n in self.log.filed(first, last or first) if n <= self.head]

    def about(self, number: int) -> list[Entry]:
        return self.filed(about(number))

    @property
    def now(self) -> AnyTable:
        return self.table(self.head)

    @property
    def sessions(self) -> int:
        return self.now.current_session

    def span(self, session: int) -> range:
        start = 1 if session == 1 else self._opening(session)
        return range(start, self._opening(session + 1))

    def session_start(self, number: int) -> int:
        """The first entry of the session that holds an entry. It reads no entry, sound or not."""
        starts = self.log.filed(opening(1), f"{opening(9)}~")
        return max((start for start in starts if start <= number), default=1)

    def until(self, head: int) -> "History":
        return History(self.log, self.codec, head, self._snapshots)

    def table(self, number: int) -> AnyTable:
        for timeline in self._timelines:
            if timeline.holds(number):
                return timeline.table(number)
        timeline = self._timeline_towards(number)
        with self._folding(timeline):
            for page in self.log.pages(range(timeline.head + 1, number + 1)):
                timeline.advance(map(self.codec.facts.decode, page))
        return timeline.table(number)

    def ledger(self, number: int) -> Ledger:
        """Where the dice stood after an entry."""
        if self._ledger[0] != number:
            known = [(0, Ledger()), self._ledger]
            if session := self.table(number).session:
                known.append((self._opening(session) - 1, Ledger()))
            if snapshot := self._snapshot(number):
                known.append((snapshot.entry, snapshot.ledger))
            start, ledger = max((k for k in known if k[0] <= number), key=lambda k: k[0])
            for line in self.lines(range(start + 1, number + 1)):
                ledger = ledger.after(self.codec.facts.decode(line).events)
            self._ledger = (number, ledger)
        return self._ledger[1]

    def moment(self, number: int) -> Moment:
        self.require(number)
        return next(self.moments(range(number, number + 1)))

    def moments(self, numbers: range) -> Iterator[Moment]:
        ledger = self.ledger(numbers.start - 1)
        timeline = Timeline(numbers.start - 1, self.table(numbers.start - 1), self.table)
        self._timelines.appendleft(timeline)
        for number, line in zip(numbers, self.lines(numbers), strict=True):
            entry = self._decode(line, number)
            with self._folding(timeline):
                before = timeline.table(footing(entry))
                if timeline.head < number:
                    timeline.advance((entry,))
            yield Moment(entry, before, timeline.table(number), ledger, proofs.fingerprint(line))
            ledger = ledger.after(entry.events)
        self._ledger = (numbers.stop - 1, ledger)

    def extend(self, entry: Entry) -> None:
        """Take in the log's next entry, already decoded."""
        ledger = self.ledger(self.head).after(entry.events)
        self.table(self.head)
        next(t for t in self._timelines if t.head == self.head).advance((entry,))
        self.head += 1
        self._ledger = (self.head, ledger)

    def save_snapshots(self) -> None:
        if self._snapshots:
            self._snapshots.catch_up(
                self.head, lambda n: Snapshot(n, self.table(n), self.ledger(n))
            )

    def _opening(self, session: int) -> int:
        """The number of a session's first entry, or the one to come if it has not begun."""
        key = opening(session)
        return min([*self.log.filed(key, key), self.head + 1])

    def _snapshot(self, number: int) -> Snapshot[Any] | None:
        return self._snapshots.nearest(number) if self._snapshots else None

    def _timeline_towards(self, number: int) -> Timeline:
        """The timeline with the least left to fold."""
        behind = [timeline for timeline in self._timelines if timeline.head < number]
        best = max(behind, key=lambda timeline: timeline.head, default=None)
        snapshot = None if best and number - best.head < SPACING else self._snapshot(number)
        if best and not (snapshot and snapshot.entry > best.head):
            return best
        start = snapshot or Snapshot(0, self.game.table(), Ledger())
        self._timelines.appendleft(Timeline(start.entry, start.table, self.table))
        return self._timelines[0]

    def _decode(self, line: bytes, number: int) -> Entry:
        try:
            return self.codec.entries.decode(line)
        except UNREADABLE as error:
            raise self._unreadable(number) from error

    @contextmanager
    def _folding(self, timeline: Timeline) -> Iterator[None]:
        try:
            yield
        except (*UNREADABLE, LookupError, Refusal) as error:
            raise self._unreadable(timeline.head + 1) from error

    def _unreadable(self, number: int) -> GreffeError:
        if is_newer(line_of(self.log, number)):
            return newer(self.log.path, number)
        message = _(
            "Entry {entry} of {path} is damaged. Run verify, then go back to a backup.",
            entry=number,
            path=self.log.path,
        )
        return GreffeError("damaged", message)


def line_of(log: Log, number: int) -> bytes:
    (line,) = chain.from_iterable(log.pages(range(number, number + 1)))
    return line


def is_newer(line: bytes) -> bool:
    try:
        start = preamble(line)
    except UNREADABLE:
        return False
    return (start.format or FORMAT) > FORMAT or start.rules > RULES_VERSION
