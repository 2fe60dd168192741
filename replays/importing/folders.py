"""The files that come together, on disk or in a zip. No name leads out of them."""

import os
import posixpath
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.names import fold
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, using
from greffe.replays.importing.documents import Figure
from greffe.replays.storage import files

MOST_FILES = 20_000
MOST_UNPACKED_BYTES = 2_000_000_000


class Folder:
    """Its files go by their paths from its top, with slashes."""

    def walk(self) -> Iterator[str]:
        raise NotImplementedError

    def has(self, name: str) -> bool:
        return name in self._by_name

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        raise NotImplementedError
        yield

    @cached_property
    def names(self) -> list[str]:
        """One more than `MOST_FILES` at most."""
        return list(islice(self.walk(), MOST_FILES + 1))

    def find(self, figure: Figure, beside: str) -> str | None:
        """The file of a picture that a text names, whatever its case and accents.

        Files dropped on a page have lost their folders, so it may be just beside the text or,
        if it was added afterwards, at the top.
        """
        here, written = posixpath.dirname(beside), figure.name.replace("\\", "/")
        bare = posixpath.basename(written)
        wanted = [posixpath.normpath(posixpath.join(here, name)) for name in (written, bare)]
        if self.has(wanted[0]):
            return wanted[0]
        namesakes = self._by_bare_name.get(fold(bare), [])
        for path in wanted:
            if found := next((name for name in namesakes if fold(name) == fold(path)), None):
                return found
        below = (name for name in namesakes if f"/{fold(name)}".endswith(f"/{fold(written)}"))
        nearest = sorted(below, key=lambda name: (not name.startswith(here), name.count("/"), name))
        if nearest and figure.anywhere:
            return nearest[0]
        added = (name for name in namesakes if fold(name) in (fold(written), fold(bare)))
        return max(added, key=len, default=None)

    @cached_property
    def _by_name(self) -> set[str]:
        return set(self.names)

    @cached_property
    def _by_bare_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.names:
            found.setdefault(fold(posixpath.basename(name)), []).append(name)
        return found


class OnDisk(Folder):
    def __init__(self, top: Path) -> None:
        self._top = top.resolve()

    def walk(self) -> Iterator[str]:
        for folder, folders, names in os.walk(self._top):
            folders[:] = sorted(filter(_is_shown, folders))
            paths = (Path(folder, name).relative_to(self._top).as_posix() for name in sorted(names))
            yield from (path for path in paths if _is_shown(path) and self.has(path))

    def has(self, name: str) -> bool:
        """Not through a link that leads elsewhere."""
        path = self._top / name
        return os.path.isfile(path) and path.resolve().is_relative_to(self._top)  # noqa: PTH113

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with using(path := self._top / name):
            if files.is_open(path):
                raise GreffeError("bad_import", _("This is the campaign itself."))
            with path.open("rb") as file:
                yield file


class Zipped(Folder):
    def __init__(self, archive: ZipFile) -> None:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
            raise GreffeError("too_large", _("A zip holds 2 GB at most, once unpacked. Split it."))
        if any(member.flag_bits & 1 for member in members):
            raise GreffeError("bad_import", _("This zip has a password. Unpack it first."))
        self._archive = archive
        self._members = {
            unicodedata.normalize("NFC", member.filename.replace("\\", "/")): member
            for member in members
        }

    def walk(self) -> Iterator[str]:
        return filter(_is_shown, self._members)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with _unzipping(), self._archive.open(self._members[name]) as file:
            yield file


@contextmanager
def zipped(path: Path) -> Iterator[Zipped]:
    with using(path):
        file = path.open("rb")
    with file, unpacked(file) as folder:
        yield folder


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[Zipped]:
    # Neither macOS nor Windows says how its names are spelt: in UTF-8, or in its console's way.
    with _unzipping():
        try:
            archive = ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = ZipFile(file, metadata_encoding="cp850")
    with archive:
        yield Zipped(archive)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        message = _("This zip is damaged, or packed in an unusual way. Unpack it first.")
        raise GreffeError("bad_import", message) from None


def _is_shown(path: str) -> bool:
    """What editors and systems keep for themselves is no part of a scenario."""
    return not any(part.startswith((".", "__MACOSX", "~$")) for part in path.split("/"))
