"""Telling files apart, and writing one whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, using
from greffe.replays.storage import handles

SUFFIX = ".greffe"
APPLICATION_ID = int.from_bytes(b"GREF", "big")
SQLITE_MAGIC = b"SQLite format 3\0"

_PRIVATE, _SHARED = 0o600, 0o666
# SQLite plays back or deletes the files that bear a database's name with one of these endings.
_COMPANIONS = ("-journal", "-wal", "-shm")
_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")
_MOST_LINKS = 40


def header(path: Path) -> bytes:
    with handles.shared(path) as handle:
        return handle.header(path)


def is_open(path: Path) -> bool:
    """Whether SQLite has this file open here, so that nothing else in the process may open it."""
    with handles.shared(path) as handle:
        return handle.is_connected


def is_campaign(start: bytes) -> bool:
    """Read from the header, since SQLite may alter a stranger's database just by opening it."""
    return start.startswith(SQLITE_MAGIC) and int.from_bytes(start[68:72], "big") == APPLICATION_ID


def format_of(start: bytes) -> int:
    return int.from_bytes(start[60:64], "big")


@contextmanager
def replacing(path: Path, source: Path, *, private: bool) -> Iterator[Path]:
    """A draft that becomes `path` once complete. It never takes the place of a campaign.

    If `path` names an open descriptor, as /dev/stdout does, the draft is written to that.
    """
    with using(path):
        target = Path(os.path.realpath(path))
        if (descriptor := _descriptor(path)) is not None:
            if stat.S_ISREG(os.fstat(descriptor).st_mode):
                _spare_campaigns(path, target, source)
            with _poured_into(descriptor) as draft:
                yield draft
            return
        if target.exists() and not target.is_file():
            message = _("{path} is a folder or a device. Give the name of a file.", path=path)
            raise GreffeError("file", message)
        _spare_campaigns(path, target, source)
        with _draft(target, private) as draft:
            yield draft
            _flush(draft)
            draft.replace(target)


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """A private draft that becomes `path` once complete, unless that name is taken."""
    with using(path):
        require_free(path)
        if _is_companion(path):
            raise _reserved(path)
        # SQLite would play a stray journal back over the new file.
        for ending in _COMPANIONS:
            require_free(path.with_name(path.name + ending))
        with _draft(path, private=True) as draft:
            yield draft
            _flush(draft)
            try:
                os.link(draft, path)
            except OSError:
                # Either another process was quicker, or this file system has no hard links.
                require_free(path)
                draft.rename(path)
        with suppress(OSError):
            _flush(path.absolute().parent, os.O_RDONLY)


def require_free(path: Path) -> None:
    if os.path.lexists(path):
        message = _("{path} already exists, and is left as it is. Choose another name.", path=path)
        raise GreffeError("file_exists", message)


def _spare_campaigns(path: Path, target: Path, source: Path) -> None:
    taken = target.is_file() and (target.samefile(source) or is_campaign(header(target)))
    if taken or SUFFIX in target.suffix.lower():
        message = _("{path} is the name of a campaign or of its log. Choose another.", path=path)
        raise GreffeError("file_exists", message)
    if _is_companion(target):
        raise _reserved(path)


def _is_companion(path: Path) -> bool:
    # Windows and macOS ignore case, and Windows drops final dots and spaces.
    return path.name.lower().rstrip(". ").endswith(_COMPANIONS)


def _reserved(path: Path) -> GreffeError:
    message = _(
        "{path} is a name that SQLite keeps for files that it deletes. Choose another.",
        path=path,
    )
    return GreffeError("file_exists", message)


def _descriptor(path: Path) -> int | None:
    """The descriptor that a path names. It follows links one by one, to stop short of the file."""
    folders = {os.path.realpath(folder) for folder in _DESCRIPTOR_FOLDERS}
    for _link in range(_MOST_LINKS):
        if os.path.realpath(path.parent) in folders and path.name.isdecimal() and path.exists():
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


@contextmanager
def _poured_into(descriptor: int) -> Iterator[Path]:
    from shutil import copyfileobj
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="greffe-") as folder:
        (draft := Path(folder, "draft")).touch()
        yield draft
        with draft.open("rb") as file, open(descriptor, "wb", closefd=False) as output:
            copyfileobj(file, output)


@contextmanager
def _draft(path: Path, private: bool) -> Iterator[Path]:
    draft = path.with_name(f".greffe-{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(_PRIVATE if private else _SHARED, exist_ok=False)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        draft.with_name(f"{draft.name}-journal").unlink(missing_ok=True)


def _flush(path: Path, mode: int = os.O_RDWR) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def free_path(folder: Path, stem: str, ending: str = "", numbered: str = "{} ({})") -> Path:
    """The first that names nothing yet: the stem alone, then `numbered` from 2."""
    names = (numbered.format(stem, n) if n > 1 else stem for n in count(1))
    paths = (folder / f"{name}{ending}" for name in names)
    return next(path for path in paths if not os.path.lexists(path))
