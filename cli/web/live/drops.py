"""What the GM has dropped on the screen: it waits in a temporary folder until it is imported."""

import asyncio
import re
import shutil
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError
from greffe.replays.importing import folders
from greffe.replays.importing.delivery import MARKDOWN, TABLES, Delivery, delivered
from greffe.replays.importing.documents import Spot

_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif")
_READ_IN_A_FOLDER = {*MARKDOWN, *TABLES} - {".txt"}
# What some system would take for a drive, or refuse in a name.
_UNFIT = re.compile(r'[\x00-\x1f<>:"|?*]')


class Drop:
    """Its methods wait on the disk, so they are for a thread. `done` counts its `pictures` read."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.delivery: Delivery | None = None
        self.done = self.pictures = 0
        self.is_given_up = False
        self._folder = TemporaryDirectory(prefix="greffe-", ignore_cleanup_errors=True)
        self._top: Path | None = None
        self._sizes: dict[Path, int] = {}
        self._bytes = 0
        self._reading = ExitStack()

    @property
    def room_left(self) -> int:
        return folders.MOST_UNPACKED_BYTES - self._bytes

    def add(self, name: str, file: IO[bytes]) -> None:
        """A zip is unpacked, so that the pictures which it lacks can be put beside it."""
        with Spot(name).blamed():
            if PurePosixPath(name).suffix.lower() != ".zip":
                self._keep(name, file)
                return
            with folders.unpacked(file) as archive:
                if len(archive.names) > folders.MOST_FILES:
                    raise too_much()
                for member in archive.names:
                    with archive.open(member) as packed:
                        self._keep(f"{PurePosixPath(name).stem}/{member}", packed)

    def read(self, game: str) -> Delivery:
        self.delivery = None
        self._reading.close()
        self.delivery = self._reading.enter_context(delivered(self._source, game, self._progress))
        return self.delivery

    def close(self) -> None:
        self._reading.close()
        self._folder.cleanup()

    @property
    def _source(self) -> Path:
        """The folder, unless it has only a file that is read alone, or refused by its name."""
        if self._top is None:
            raise GreffeError("bad_import", _("There is nothing in it to import."))
        if any(path.suffix.lower() in _READ_IN_A_FOLDER for path in self._sizes):
            return self._top
        loose = (path for path in self._sizes if path.parent == self._top)
        return next((path for path in loose if path.suffix.lower() not in _PICTURES), self._top)

    def _keep(self, name: str, file: IO[bytes]) -> None:
        parts = [_UNFIT.sub("_", part) for part in re.split(r"[/\\]", name) if part != "."]
        if not parts or not all(part.strip(". ") for part in parts):
            raise _misnamed()
        # A scenario with no title of its own takes its folder's name.
        title = PurePosixPath(parts[0]).stem.strip(". ")
        self._top = self._top or Path(self._folder.name, title).resolve()
        try:
            if not (path := self._top.joinpath(*parts).resolve()).is_relative_to(self._top):
                raise _misnamed()
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as kept:
                shutil.copyfileobj(file, kept)
                self._bytes += kept.tell() - self._sizes.get(path, 0)
                self._sizes[path] = kept.tell()
        except OSError as error:
            message = _("This file could not be kept: {cause}", cause=error.strerror)
            raise GreffeError("bad_import", message) from None
        if self.room_left < 0 or len(self._sizes) > folders.MOST_FILES:
            raise too_much()

    @contextmanager
    def _progress(self, pictures: int) -> Iterator[Callable[[int], None]]:
        def advance(count: int) -> None:
            if self.is_given_up:
                raise gone()
            self.done += count

        self.done, self.pictures = 0, pictures
        yield advance


class Inbox:
    """One drop at a time, whose key keeps another tab's page from acting on it."""

    def __init__(self) -> None:
        self._drop: Drop | None = None
        self._lock = asyncio.Lock()

    def has(self, key: str) -> bool:
        return self._drop is not None and self._drop.key == key

    def find(self, key: str) -> Drop:
        if self._drop is None or not self.has(key):
            raise gone()
        return self._drop

    @asynccontextmanager
    async def hold(self, key: str) -> AsyncIterator[Drop]:
        async with self._lock:
            yield self.find(key)

    async def replace(self, drop: Drop | None) -> None:
        former, self._drop = self._drop, drop
        if former:
            former.is_given_up = True
            async with self._lock:
                await asyncio.to_thread(former.close)


def too_much() -> GreffeError:
    message = _("An import holds 20,000 files and 2 GB at most. Take the scenario's own folder.")
    return GreffeError("too_large", message)


def gone() -> GreffeError:
    return GreffeError("changed", _("These files are no longer waiting. Drop them again."))


def _misnamed() -> GreffeError:
    return GreffeError("bad_import", _("This name leads out of its folder. Rename the file."))
