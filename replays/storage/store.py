"""The campaign file: the table's stream, the screen's, and snapshots, on eventsourcing's recorders.

A stored event's `state` is an entry's line, and its `topic` is the entry's bookmark.
"""

from collections.abc import Iterator
from pathlib import Path

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from greffe.domain.log.entry import FORMAT, NO_BOOKMARK
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, damaged, newer, using
from greffe.replays.storage import files
from greffe.replays.storage.connection import Datastore

# Reading a page at a time bounds memory, and lets writers in between pages.
_PAGE = 512
_SHELVED = f"topic != '{NO_BOOKMARK}'"
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log only grows'); END"
_SCHEMA = (
    f"PRAGMA application_id = {files.APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    f"CREATE INDEX bookmarks ON entries (originator_id, topic) WHERE {_SHELVED}",
    f"CREATE TRIGGER no_update BEFORE UPDATE ON entries {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON entries {_REFUSE}",
    # INSERT OR REPLACE would get past the two triggers above.
    "CREATE TRIGGER only_append BEFORE INSERT ON entries WHEN NEW.originator_version IS NOT"
    " (SELECT coalesce(max(originator_version), 0) + 1 FROM entries"
    f" WHERE originator_id = NEW.originator_id) {_REFUSE}",
)


class Stream:
    """One numbered sequence of stored lines."""

    def __init__(self, recorder: SQLiteAggregateRecorder, datastore: Datastore, name: str) -> None:
        self.path = datastore.path
        self._recorder = recorder
        self._datastore = datastore
        self._name = name

    def head(self) -> int:
        last = self._recorder.select_events(self._name, desc=True, limit=1)
        return last[0].originator_version if last else 0

    def append(self, number: int, bookmark: str, line: bytes) -> None:
        self._recorder.insert_events([StoredEvent(self._name, number, bookmark, line)])

    def pages(self, numbers: range) -> Iterator[list[bytes]]:
        for start in range(numbers.start, numbers.stop, _PAGE):
            stop = min(start + _PAGE, numbers.stop)
            lines = self._datastore.column(
                "SELECT CAST(state AS BLOB) FROM entries WHERE originator_id = ?"
                " AND originator_version >= ? AND originator_version < ? AND state IS NOT NULL"
                " ORDER BY originator_version",
                *(self._name, start, stop),
            )
            yield lines
            if len(lines) != stop - start:
                raise damaged(self.path)

    def filed(self, first: str, last: str) -> list[int]:
        return self._datastore.column(
            "SELECT originator_version FROM entries INDEXED BY bookmarks WHERE originator_id = ?"
            f" AND topic BETWEEN ? AND ? AND {_SHELVED} ORDER BY +originator_version",
            *(self._name, first, last),
        )

    def bookmarks(self, head: int) -> Iterator[str]:
        """What each entry is filed under, in order."""
        after = 0
        while page := self._recorder.select_events(self._name, gt=after, lte=head, limit=_PAGE):
            yield from (stored.topic for stored in page)
            after = page[-1].originator_version


class Store:
    def __init__(self, datastore: Datastore) -> None:
        self.datastore = datastore
        self._entries = SQLiteAggregateRecorder(datastore, "entries")
        self.table = Stream(self._entries, datastore, "table")
        self.screen = Stream(self._entries, datastore, "screen")

    def lay_out(self) -> None:
        """Make a campaign file of an empty one."""
        with self.datastore.transaction(commit=True) as cursor:
            self._entries.create_table()
            for statement in _SCHEMA:
                cursor.execute(statement)

    def heads(self) -> tuple[int, int]:
        """The last numbers of the table and the screen, at one instant."""
        with self.datastore.transaction(commit=False):
            return self.table.head(), self.screen.head()

    def check_whole(self) -> None:
        """SQLite would read the missing end of a last page as zeros."""
        path = self.datastore.path
        with self.datastore.transaction(commit=False), using(path):
            (pages,) = self.datastore.column("PRAGMA page_count")
            (size,) = self.datastore.column("PRAGMA page_size")
            if path.stat().st_size < pages * size and self._keeps_a_journal():
                raise damaged(path)

    def is_sound(self) -> bool:
        return self.datastore.column("PRAGMA integrity_check(1)") == ["ok"]

    def _keeps_a_journal(self) -> bool:
        """Another program may have switched the file to a write-ahead log."""
        return self.datastore.column("PRAGMA journal_mode") != ["wal"]


def check_header(path: Path, start: bytes) -> None:
    """Refuse a database that this greffe must not open."""
    if len(start) < files.HEADER_SIZE:
        raise damaged(path)
    if not files.is_campaign(start):
        raise foreign(path)
    if files.format_of(start) > FORMAT:
        raise newer(path)


def foreign(path: Path) -> GreffeError:
    message = _(
        "{path} is neither a greffe campaign nor a players' log. Name another file with -f.",
        path=path,
    )
    return GreffeError("foreign_file", message)
