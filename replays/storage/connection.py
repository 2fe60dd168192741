"""The connection to a campaign file: one transaction at a time, and SQLite's errors in words.

The file keeps a rollback journal rather than the write-ahead log that eventsourcing would choose.
That way the file alone is complete after every commit, and it can be read in a read-only folder.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore

from greffe.projections.text.language import N_, _
from greffe.replays.errors import GreffeError, damaged

LOCK_TIMEOUT = 30
_LONGEST_TIMEOUT = 3600

_READ_ONLY = N_(
    "{path} or its folder is read-only. Nothing was recorded: work on a copy elsewhere."
)
_NO_ROOM = N_("{path} cannot be written: the disk is full or failing. Nothing was recorded.")
_LOCKED = N_("{path} is locked by another program. Nothing was recorded: close it and try again.")
_TROUBLES = {
    sqlite3.SQLITE_BUSY: ("locked", _LOCKED),
    sqlite3.SQLITE_LOCKED: ("locked", _LOCKED),
    sqlite3.SQLITE_READONLY: ("read_only", _READ_ONLY),
    sqlite3.SQLITE_CANTOPEN: ("read_only", _READ_ONLY),
    sqlite3.SQLITE_PERM: ("read_only", _READ_ONLY),
    sqlite3.SQLITE_FULL: ("disk_full", _NO_ROOM),
    sqlite3.SQLITE_IOERR: ("disk_full", _NO_ROOM),
}


class Datastore(SQLiteDatastore):
    """A transaction joins the open one, so that load, decide and append share a single lock."""

    def __init__(self, path: Path, shown_as: Path | None = None) -> None:
        super().__init__(uri(path), lock_timeout=_lock_timeout(), originator_id_type="text")
        self.path = shown_as or path
        self.pool.is_journal_mode_wal = True  # Stops the pool from switching to it.
        with troubles_worded(self.path):
            self._cursor = self.pool.get_connection().cursor()
            self._connection = self._cursor.sqlite_cursor.connection
            # EXTRA also flushes the journal's removal, which is the moment of commit.
            self._connection.execute("PRAGMA synchronous = EXTRA")
            self._connection.execute("PRAGMA fullfsync = ON")
            self._connection.execute("PRAGMA trusted_schema = OFF")

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        if self._connection.in_transaction:
            yield self._cursor
            return
        with troubles_worded(self.path):
            self._connection.execute("BEGIN IMMEDIATE" if commit else "BEGIN")
            try:
                yield self._cursor
                self._connection.commit()
            finally:
                self._connection.rollback()

    def column(self, query: str, *parameters: object) -> list[Any]:
        """The one column of a query, without the cost of a `StoredEvent` for each row."""
        with troubles_worded(self.path):
            cursor = self._connection.cursor()
            cursor.row_factory = None
            return [value for (value,) in cursor.execute(query, parameters)]

    def copy_to(self, draft: Path, shown_as: Path) -> None:
        """A consistent copy, made under one read lock."""
        with self.transaction(commit=False):
            self.column("SELECT count(*) FROM sqlite_master")
            with troubles_worded(shown_as), closing(sqlite3.connect(uri(draft), uri=True)) as copy:
                self._connection.backup(copy)

    def close(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()
        super().close()


def uri(path: Path) -> str:
    """Any other spelling is broken by `?`, `#` or `%`, or creates a file that is missing."""
    return f"{path.resolve().as_uri()}?mode=rw"


@contextmanager
def troubles_worded(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, PersistenceError) as error:
        cause = error.__cause__ if isinstance(error, PersistenceError) else error
        if trouble := _TROUBLES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF):
            raise GreffeError(trouble[0], _(trouble[1], path=path)) from error
        raise damaged(path) from error


def _lock_timeout() -> int:
    asked = os.environ.get("GREFFE_LOCK_TIMEOUT", "")
    return min(max(int(asked[:9]), 1), _LONGEST_TIMEOUT) if asked.isdecimal() else LOCK_TIMEOUT
