"""The connection to a campaign file: one transaction at a time, and SQLite's errors in words.

The file keeps a rollback journal rather than the write-ahead log that eventsourcing would choose.
That way the file alone is complete after every commit, and it can be read in a read-only folder.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from operator import methodcaller
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any
from urllib.parse import quote

from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore

from greffe.projections.text.language import N_, _
from greffe.replays.errors import GreffeError, damaged, damaged_from_the_start, locked
from greffe.replays.storage import handles, schema

_BAD_SCHEMA = "malformed database schema"
_READ_ONLY = N_(
    "{path} or its folder is read-only. Nothing was recorded: work on a copy elsewhere."
)
_NO_ROOM = N_("{path} cannot be written: the disk is full or failing. Nothing was recorded.")
_MOVED = N_("{path} has just been moved or replaced. Nothing was recorded: try again.")
_UNKNOWN = N_("{path} cannot be used: {cause}.")
_TROUBLES = {
    sqlite3.SQLITE_READONLY: ("read_only", _READ_ONLY),
    sqlite3.SQLITE_CANTOPEN: ("read_only", _READ_ONLY),
    sqlite3.SQLITE_PERM: ("read_only", _READ_ONLY),
    sqlite3.SQLITE_FULL: ("disk_full", _NO_ROOM),
    sqlite3.SQLITE_IOERR: ("disk_full", _NO_ROOM),
}


class _Hold:
    """A connection, for one thread at a time and with its errors in words.

    Every query enters it. As a generator, it would cost more than most of them.
    """

    def __init__(self, handle: handles.Handle, connection: sqlite3.Connection, path: Path) -> None:
        self._handle = handle
        self._connection = connection
        self._path = path

    def __enter__(self) -> sqlite3.Connection:
        self._handle.acquire(self._path)
        return self._connection

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._handle.release()
        if isinstance(error, sqlite3.Error | UnicodeDecodeError):
            with troubles_worded(self._path):
                raise error


class Datastore(SQLiteDatastore):
    """One user's share of the process's connection to a file, which stands in for the pool.

    A transaction joins the open one, so that load, decide and append share a single lock. While it
    writes, nobody else can, and so `last_lines` keeps each stream's, with its number.
    """

    def __init__(self, path: Path, shown_as: Path | None = None) -> None:
        super().__init__(str(path), originator_id_type="text")
        self.path = shown_as or path
        self.last_lines: dict[str, tuple[int, bytes]] = {}
        self._share = ExitStack()
        with ExitStack() as share, troubles_worded(self.path):
            self._handle = share.enter_context(handles.shared(path))
            self._connection = self._handle.connection(path, _connect)
            self._share = share.pop_all()
        self.held = _Hold(self._handle, self._connection, self.path)

    @property
    def is_writing(self) -> bool:
        return self._handle.writer is self

    @property
    def is_in_place(self) -> bool:
        """Whether its path still names the file that is open."""
        try:
            return handles.identity(self.path) == self._handle.identity
        except OSError:
            return False

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """What a recorder asks for. It reads with one statement, which SQLite isolates unasked."""
        # A cursor left half read would keep the file locked for as long as its error is kept.
        scope = self.isolated(writing=True) if commit else self.held
        with scope as connection, closing(connection.cursor()) as cursor:
            cursor.row_factory = sqlite3.Row
            yield SQLiteCursor(cursor)

    @contextmanager
    def isolated(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """Keep other processes from changing the file, in the open transaction or a new one."""
        with self.held as connection:
            if connection.in_transaction:
                # What joined another user's transaction would be rolled back with it, unawares.
                if writing and self._handle.writer is not self:
                    raise locked(self.path)
                yield connection
                return
            try:
                self._begin(connection, "BEGIN IMMEDIATE" if writing else "BEGIN")
                self._handle.writer = self if writing else None
                yield connection
                connection.commit()
            finally:
                self._handle.writer = None
                self.last_lines.clear()
                connection.rollback()

    def run(self, statement: str, *parameters: object) -> list[Any]:
        """The rows of a statement that no recorder has: on bookmarks, tips or the schema."""
        with self.held as connection, closing(connection.cursor()) as cursor:
            return cursor.execute(statement, parameters).fetchall()

    def copy_to(self, draft: Path, shown_as: Path) -> None:
        """A backup: a consistent copy, made under one read lock, and rid of any damaged cache."""
        with troubles_worded(shown_as), closing(_connect(draft)) as copy:
            with self.isolated(writing=False):
                self.run("SELECT count(*) FROM sqlite_master")
                with troubles_worded(shown_as):
                    self._connection.backup(copy)
            schema.shed_damaged_caches(copy)
            copy.execute(schema.MARK_AS_BACKUP)

    def close(self) -> None:
        self._share.close()

    def _begin(self, connection: sqlite3.Connection, statement: str) -> None:
        """SQLite trusts the pages and the schema that it holds while two counters stay the same.

        A copy that has had as many commits has the same counters, and may be written over the file.
        Dropping the schema has every statement compiled again, so it is kept if it is the same.
        """
        connection.execute("PRAGMA shrink_memory")
        connection.execute(statement)
        found = [*self.run("PRAGMA schema_version"), *self.run("SELECT * FROM sqlite_master")]
        if found != self._handle.schema:
            connection.execute("PRAGMA writable_schema = RESET")
            self._handle.schema = found


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri(path.resolve()),
        uri=True,
        timeout=handles.lock_timeout(),
        isolation_level=None,
        check_same_thread=False,
    )
    connection.text_factory = methodcaller("decode", "utf-8", "replace")
    try:
        # EXTRA also flushes the journal's removal, which is the moment of commit.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA trusted_schema = OFF")
    except BaseException:
        connection.close()
        raise
    return connection


def uri(path: PurePath) -> str:
    """An absolute path, as SQLite takes it: with no host, even for a share on the network.

    Any other spelling is broken by `?`, `#` or `%`, or creates a file that is missing.
    """
    name = path.as_posix()
    if isinstance(path, PureWindowsPath):
        name = name.replace("//?/UNC/", "//", 1).removeprefix("//?/")
    root = "" if name.startswith("/") else "/"
    return f"file://{root}{quote(os.fsencode(name), safe='/:')}?mode=rw"


@contextmanager
def troubles_worded(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _worded(error, path) from error
    except UnicodeDecodeError as error:
        # SQLite quotes the schema that it cannot parse, and Python cannot always decode that.
        if not error.object.startswith(_BAD_SCHEMA.encode()):
            raise
        raise damaged_from_the_start(path) from error


def _worded(error: sqlite3.Error, path: Path) -> GreffeError:
    match (extended := getattr(error, "sqlite_errorcode", 0)) & 0xFF:
        case _ if extended == sqlite3.SQLITE_READONLY_DBMOVED:
            return GreffeError("file", _(_MOVED, path=path))
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return locked(path)
        case sqlite3.SQLITE_CORRUPT if str(error).startswith(_BAD_SCHEMA):
            return damaged_from_the_start(path)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path)
        case other:
            code, message = _TROUBLES.get(other, ("file", _UNKNOWN))
            return GreffeError(code, _(message, path=path, cause=error))
