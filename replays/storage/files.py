"""Telling files apart, and writing one whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, using

SUFFIX = ".greffe"
APPLICATION_ID = int.from_bytes(b"GREF", "big")
SQLITE_MAGIC = b"SQLite format 3\0"
HEADER_SIZE = 100

_PRIVATE, _SHARED = 0o600, 0o666


def header(path: Path) -> bytes:
    with using(path), path.open("rb") as file:
        return file.read(HEADER_SIZE)


def is_campaign(start: bytes) -> bool:
    """Read from the header, since SQLite may alter a stranger's database just by opening it."""
    return start.startswith(SQLITE_MAGIC) and int.from_bytes(start[68:72], "big") == APPLICATION_ID


def format_of(start: bytes) -> int:
    return int.from_bytes(start[60:64], "big")


@contextmanager
def replacing(path: Path, source: Path, *, private: bool) -> Iterator[Path]:
    """A draft that becomes `path` once complete. It never takes the place of a campaign."""
    with using(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            message = _("{path} is a folder or a device. Give the name of a file.", path=path)
            raise GreffeError("file", message)
        taken = target.exists() and (target.samefile(source) or is_campaign(header(target)))
        if taken or SUFFIX in target.suffix.lower():
            message = _(
                "{path} is the name of a campaign or of its log. Choose another.", path=path
            )
            raise GreffeError("file_exists", message)
        with _draft(target, private) as draft:
            yield draft
            _flush(draft)
            draft.replace(target)


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """A private draft that becomes `path` once complete, unless that name is taken."""
    with using(path):
        require_free(path)
        # SQLite would play a stray journal back over the new file.
        require_free(path.with_name(f"{path.name}-journal"))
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


@contextmanager
def _draft(path: Path, private: bool) -> Iterator[Path]:
    draft = path.with_name(f".greffe-{os.urandom(6).hex()}.tmp")
    draft.touch(_PRIVATE if private else _SHARED, exist_ok=False)
    try:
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
