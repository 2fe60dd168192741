"""Snapshots: a cache of the fold. One that is missing, stale or damaged is passed over."""

from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any, Generic, TypeVar

import msgspec
from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder
from msgspec import Struct

from greffe.domain.decision import Game
from greffe.domain.dice.ledger import Ledger
from greffe.replays.storage.caches import Cache
from greffe.replays.storage.codec import UNREADABLE, encode

T = TypeVar("T")

SPACING = 128
# A large table is saved less often, so that snapshots never outweigh the log.
_BYTES_PER_ENTRY = 400
# Change this whenever the fold or the shape of a table changes: old snapshots then go stale.
_FOLD_VERSION = b"8"
_STREAM = "table"


class Snapshot(Struct, Generic[T], frozen=True):
    entry: int
    table: T
    ledger: Ledger


class Snapshots:
    """The `topic` of each is a checksum, which ties it to its entry's line and so to the log."""

    def __init__(self, cache: Cache, game: Game, line: Callable[[int], bytes]) -> None:
        self._cache = cache
        self._recorder = SQLiteAggregateRecorder(cache.datastore, "snapshots")
        self._shape: Any = Snapshot[game.table]  # type: ignore[name-defined]
        self._line = line
        self._due: int | None = None

    def nearest(self, number: int) -> Snapshot[Any] | None:
        """The latest sound snapshot of an entry up to `number`."""
        while stored := self._latest(number):
            if snapshot := self._read(stored):
                return snapshot
            number = stored.originator_version - 1
        return None

    def catch_up(
        self, head: int, take: Callable[[int], Snapshot[Any]], back_to: int | None
    ) -> None:
        """Store every snapshot that is due, within the open transaction.

        A fold cannot start between a void and the entry that it goes `back_to`, so a snapshot
        there gives way to one of the void itself.
        """
        if self._cache.lost:
            return
        if back_to is not None:
            last = self._latest(head)
            if last and last.originator_version > back_to:
                self._store(take(head), replacing_after=back_to)
        if self._due is None:
            sound = self.nearest(head)
            self._due = _next_due(sound.entry, encode(sound)) if sound else SPACING
        while (due := self._due) <= head:
            number = head if head - due < SPACING else due
            self._store(take(number), replacing_after=due - 1)

    def _store(self, snapshot: Snapshot[Any], replacing_after: int) -> None:
        number, state = snapshot.entry, encode(snapshot)
        self._cache.prepare()
        # A recorder can neither drop nor replace a stale one, which would stay in the way.
        self._cache.run(
            "DELETE FROM snapshots WHERE originator_id = ? AND originator_version > ?",
            *(_STREAM, replacing_after),
        )
        stored = StoredEvent(_STREAM, number, self._checksum(number, state), state)
        self._cache.attempt(lambda: self._recorder.insert_events([stored]))
        self._due = _next_due(number, state)

    def _latest(self, number: int) -> StoredEvent | None:
        latest = partial(self._recorder.select_events, _STREAM, lte=number, desc=True, limit=1)
        for stored in self._cache.attempt(latest):
            if type(found := stored.originator_version) is int and 0 < found <= number:
                return stored
        return None

    def _read(self, stored: StoredEvent) -> Snapshot[Any] | None:
        state, number = stored.state, stored.originator_version
        if not isinstance(state, bytes) or stored.topic != self._checksum(number, state):
            return None
        return _decoded(state, self._shape)

    def _checksum(self, number: int, state: bytes) -> str:
        return sha256(b"\n".join((_FOLD_VERSION, self._line(number), state))).hexdigest()


@lru_cache(maxsize=1)  # One command asks for the latest snapshot several times.
def _decoded(state: bytes, shape: Any) -> Snapshot[Any] | None:
    try:
        snapshot: Snapshot[Any] = msgspec.json.decode(state, type=shape)
    except UNREADABLE:
        return None
    return snapshot


def _next_due(number: int, state: bytes) -> int:
    return number + max(SPACING, len(state) // _BYTES_PER_ENTRY)
