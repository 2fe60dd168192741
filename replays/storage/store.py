"""The campaign file: the table's stream, the screen's, and snapshots, on eventsourcing's recorders.

A stored event's `state` is an entry's line, and its `topic` is the entry's bookmark.
Each line holds the hash of the one before. No line vouches for the last, so its hash is kept
beside the stream, as its tip.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from greffe.domain.basics import proofs
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, damaged, damaged_from_the_start, newer, using
from greffe.replays.storage import files, schema
from greffe.replays.storage.album import Album
from greffe.replays.storage.caches import Cache
from greffe.replays.storage.chain import follows
from greffe.replays.storage.connection import Datastore
from greffe.replays.storage.handles import HEADER_SIZE

# greffe 1.0 and 1.1 open only version 1. They would take a line with prose for damage.
FILE_VERSION = 2
# Reading a page at a time bounds memory, and lets writers in between pages.
_PAGE = 512
_FILED = (
    "FROM entries INDEXED BY bookmarks"
    f" WHERE originator_id = ? AND topic BETWEEN ? AND ? AND {schema.SHELVED}"
)


class StoredLog:
    """One numbered sequence of stored lines."""

    withholds = False

    def __init__(self, datastore: Datastore, tips: Cache, name: str) -> None:
        self.path = datastore.path
        self._recorder = SQLiteAggregateRecorder(datastore, "entries")
        self._datastore = datastore
        self._tips = tips
        self._name = name

    def end(self) -> tuple[int, str]:
        """The number and fingerprint of the last line, or 0 and nothing."""
        if not (last := self._datastore.last_lines.get(self._name)):
            if not (found := self._select(desc=True, limit=1)):
                return 0, ""
            last = self._number(found[0].originator_version), _line(found[0])
            if self._datastore.is_writing:
                self._datastore.last_lines[self._name] = last
        return last[0], proofs.fingerprint(last[1])

    def append(self, number: int, bookmark: str, line: bytes) -> None:
        with self._datastore.isolated(writing=True):
            if self._datastore.run("PRAGMA user_version")[0][0] < FILE_VERSION:
                self._datastore.run(f"PRAGMA user_version = {FILE_VERSION}")
            self._recorder.insert_events([StoredEvent(self._name, number, bookmark, line)])
            self._datastore.last_lines[self._name] = (number, line)
            tip = f"{number} {proofs.fingerprint(line)}"
            self._tips.prepare()
            self._tips.run("REPLACE INTO tips VALUES (?, ?)", self._name, _with_checksum(tip))

    def fingerprint(self, number: int) -> str:
        """That of a line, or nothing if the stream has no such line."""
        return "".join(map(proofs.fingerprint, self._lines(number, number + 1)))

    def vouches(self, number: int, line: bytes) -> bool | None:
        if following := self._lines(number + 1, number + 2):
            return follows(following[0], line)
        last, fingerprint = self.tip()
        if last > number:
            # Either another writer has just appended, or the next line is lost.
            return any(follows(later, line) for later in self._lines(number + 1, number + 2))
        return fingerprint == proofs.fingerprint(line) if last == number else None

    def tip(self) -> tuple[int, str]:
        """The number and hash of the last line known to have been appended, or else 0."""
        for (stored,) in self._tips.run("SELECT tip FROM tips WHERE stream = ?", self._name):
            tip = str(stored).rpartition(" ")[0]
            if tip and stored == _with_checksum(tip):
                number, fingerprint = tip.split()
                return int(number), fingerprint
        return 0, ""

    def pages(self, numbers: range) -> Iterator[list[bytes]]:
        for start in range(numbers.start, numbers.stop, _PAGE):
            stop = min(start + _PAGE, numbers.stop)
            yield (lines := self._lines(start, stop))
            if len(lines) != stop - start:
                raise damaged(self.path)

    def filed(self, first: str, last: str, after: int = 0) -> list[int]:
        query = f"SELECT originator_version {_FILED}"
        later = " AND originator_version > ?" if after else ""
        rows = self._datastore.run(query + later, self._name, first, last, *filter(None, [after]))
        return sorted(self._number(n) for (n,) in rows)

    def search(self, name: str) -> list[tuple[int, str]]:
        laid_out = "SELECT name FROM sqlite_master WHERE sql = ?"
        index = name if self._datastore.run(laid_out, schema.SHORTCUTS[name]) else "bookmarks"
        query = (
            f"SELECT originator_version, topic FROM entries INDEXED BY {index}"
            f" WHERE originator_id = ? AND {schema.SOUGHT[name]}"
        )
        rows = self._datastore.run(query, self._name)
        return sorted((self._number(n), topic) for n, topic in rows)

    def in_use(self, first: str, last: str) -> set[str]:
        query = f"SELECT DISTINCT topic {_FILED}"
        return {topic for (topic,) in self._datastore.run(query, self._name, first, last)}

    def bookmarks(self, head: int) -> Iterator[str]:
        """What each entry is filed under, in order."""
        for start in range(1, head + 1, _PAGE):
            yield from (e.topic for e in self._between(start, min(start + _PAGE, head + 1)))

    def _lines(self, start: int, stop: int) -> list[bytes]:
        if (last := self._datastore.last_lines.get(self._name)) and start >= last[0]:
            return [last[1]] if last[0] in range(start, stop) else []
        return list(map(_line, self._between(start, stop)))

    def _between(self, start: int, stop: int) -> Sequence[StoredEvent]:
        found = self._select(gt=start - 1, lte=stop - 1)
        if len(found) > stop - start:
            raise damaged(self.path)
        return found

    def _select(self, **bounds: Any) -> Sequence[StoredEvent]:
        try:
            return self._recorder.select_events(self._name, **bounds)
        except IndexError as error:  # A column has lost its name since the file was opened.
            raise damaged_from_the_start(self.path) from error

    def _number(self, stored: object) -> int:
        if type(stored) is not int or stored <= 0:
            raise damaged(self.path)
        return stored


class Store:
    def __init__(self, datastore: Datastore) -> None:
        self.datastore = datastore
        self.snapshots = Cache(datastore, "snapshots")
        tips = Cache(datastore, "tips")
        self.table = StoredLog(datastore, tips, "table")
        self.screen = StoredLog(datastore, tips, "screen")
        self.album = Album(datastore)
        self._has_shortcuts = False

    def lay_out(self) -> None:
        """Make a campaign file of an empty one."""
        with self.datastore.transaction(commit=True) as cursor:
            cursor.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
            for statement in (schema.LOG | schema.SHORTCUTS | schema.GUARDS).values():
                cursor.execute(statement)

    def add_shortcuts(self) -> None:
        """To a file that was made without them. One that cannot take them is only slower."""
        if self._has_shortcuts:
            return
        with suppress(GreffeError):
            for statement in schema.SHORTCUTS.values():
                self.datastore.run(statement.replace("INDEX", "INDEX IF NOT EXISTS", 1))
            self._has_shortcuts = True

    def is_backup(self) -> bool:
        query = "SELECT name FROM sqlite_master WHERE name = ?"
        return bool(self.datastore.run(query, schema.BACKUP))

    def mark_backup(self) -> None:
        self.datastore.run(schema.MARK_AS_BACKUP)

    def unmark_backup(self) -> None:
        self.datastore.run(f"DROP TABLE {schema.BACKUP}")

    def check_whole(self) -> None:
        """SQLite would read the missing end of a last page as zeros."""
        path = self.datastore.path
        with self.datastore.isolated(writing=False), using(path):
            ((pages,),) = self.datastore.run("PRAGMA page_count")
            ((size,),) = self.datastore.run("PRAGMA page_size")
            if path.stat().st_size < pages * size and self._keeps_a_journal():
                raise damaged(path)

    def check_schema(self) -> None:
        if not schema.is_intact(dict(self.datastore.run("SELECT name, sql FROM sqlite_master"))):
            raise damaged_from_the_start(self.datastore.path)

    def is_sound(self) -> bool:
        """Whether SQLite finds no fault with the file, or finds it in a mere cache."""
        with self.datastore.held as connection:
            if not schema.is_damaged(connection):
                return True
            in_a_cache = bool(schema.damaged_caches(connection))
            return in_a_cache and not schema.is_damaged(connection, "entries")

    def _keeps_a_journal(self) -> bool:
        """Another program may have switched the file to a write-ahead log."""
        return self.datastore.run("PRAGMA journal_mode") != [("wal",)]


def _line(event: StoredEvent) -> bytes:
    """Damage may have left text, a number or nothing in place of the bytes."""
    return state if type(state := event.state) is bytes else str(state or "").encode()


def _with_checksum(tip: str) -> str:
    """So that a damaged tip is passed over, rather than held against a sound line."""
    return f"{tip} {crc32(tip.encode()):08x}"


def check_header(path: Path, start: bytes) -> None:
    """Refuse a database that this greffe must not open."""
    if len(start) < HEADER_SIZE:
        raise damaged(path)
    if not files.is_campaign(start):
        raise foreign(path)
    if files.format_of(start) > FILE_VERSION:
        raise newer(path)


def foreign(path: Path) -> GreffeError:
    message = _(
        "{path} is neither a greffe campaign nor a players' log. Name another file with -f.",
        path=path,
    )
    return GreffeError("foreign_file", message)
