"""The files that this process has open, each with one connection and one lock for all its users.

On POSIX, closing any handle on a file drops every lock that the process holds on it. So a file
that SQLite has open is never opened a second time, not even to read its header.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import RLock

from greffe.replays.errors import locked, using

HEADER_SIZE = 100
LOCK_TIMEOUT = 30
_LONGEST_TIMEOUT = 3600
_outwaits_threads = ContextVar("outwaits_threads", default=False)


class Handle:
    """`writer` is the user whose write transaction is open, if one is.

    `schema` is the file's, as the last transaction found it.
    """

    def __init__(self, identity: tuple[object, ...]) -> None:
        self.identity = identity
        self.users = 0
        self.writer: object = None
        self.schema: list[object] = []
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None
        self._header = b""

    @property
    def is_connected(self) -> bool:
        return self._connection is not None

    def acquire(self, path: Path) -> None:
        """Keep the other threads off the file, until `release`."""
        if self._lock.acquire(blocking=_outwaits_threads.get()):
            return
        if not self._lock.acquire(timeout=lock_timeout()):
            raise locked(path)

    def release(self) -> None:
        self._lock.release()

    @contextmanager
    def _held(self, path: Path) -> Iterator[None]:
        self.acquire(path)
        try:
            yield
        finally:
            self.release()

    def header(self, path: Path) -> bytes:
        """The first bytes of the file. While SQLite has it open, they are those it opened with."""
        if self._connection is None:
            with self._held(path):
                if self._connection is None:
                    with using(path), path.open("rb") as file:
                        self._header = file.read(HEADER_SIZE)
        return self._header

    def connection(
        self, path: Path, connect: Callable[[Path], sqlite3.Connection]
    ) -> sqlite3.Connection:
        with self._held(path):
            if self._connection is None:
                self.header(path)
                self._connection = connect(path)
            else:  # The server shortens the wait once the file is open.
                self._connection.execute(f"PRAGMA busy_timeout = {1000 * lock_timeout()}")
            return self._connection

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()


_handles: dict[tuple[object, ...], Handle] = {}
# Guards the dictionary and the counts, and is never held while waiting for a file.
# It is re-entrant because the collector may close a forgotten user at any moment.
_counting = RLock()


@contextmanager
def shared(path: Path) -> Iterator[Handle]:
    """The process's handle on a file, by whatever name. The last user to leave closes it."""
    with using(path):
        key = identity(path)
    with _counting:
        handle = _handles.setdefault(key, Handle(key))
        handle.users += 1
    try:
        yield handle
    finally:
        with _counting:
            handle.users -= 1
            if last := not handle.users:
                del _handles[key]
        if last:
            handle.close()


@contextmanager
def outwaiting_threads() -> Iterator[None]:
    """Wait for this process's other threads however long they take, since they will let go."""
    token = _outwaits_threads.set(True)
    try:
        yield
    finally:
        _outwaits_threads.reset(token)


def identity(path: Path) -> tuple[object, ...]:
    status = path.stat()
    # Some network drives number no file, and a forked child must not use its parent's handle.
    return os.getpid(), status.st_dev, status.st_ino or path.resolve()


def lock_timeout() -> int:
    asked = os.environ.get("GREFFE_LOCK_TIMEOUT", "")
    return min(max(int(asked[:9]), 1), _LONGEST_TIMEOUT) if asked.isdecimal() else LOCK_TIMEOUT
