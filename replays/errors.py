"""The one error that leaves this layer with its words already chosen."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from greffe.domain.basics.notices import Refusal
from greffe.projections.text.language import N_, _

_MISSING = N_("{path} or its folder does not exist. Check the path.")
_FORBIDDEN = N_("No permission to use {path}: it or its folder is read-only or closed to you.")
_NO_ROOM = N_("The disk is full, so {path} was not written. Free some space and try again.")
_CAUSES = {
    errno.ENOENT: _MISSING,
    errno.ENOTDIR: _MISSING,
    errno.EISDIR: N_("{path} is a folder. Give the name of a file."),
    errno.ENAMETOOLONG: N_("This file name is too long. Choose a shorter one."),
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: _FORBIDDEN,
    errno.ENOSPC: _NO_ROOM,
    errno.EDQUOT: _NO_ROOM,
    errno.EFBIG: _NO_ROOM,
}


class GreffeError(Exception):
    """A command was refused, or a file cannot be used. Nothing was recorded.

    The message names the cause and the way out. `code` is the same in every language.
    """

    def __init__(self, code: str, message: str) -> None:
        # A path or a word that it quotes need not be valid Unicode.
        message = message.encode(errors="replace").decode()
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class UnreadableLog(GreffeError):
    """A players' log that cannot even be opened, because of one of its lines."""

    def __init__(self, path: Path, line: int, fault: str) -> None:
        super().__init__(
            "bad_log", _("{path}, line {line}: {fault}", path=path, line=line, fault=fault)
        )
        self.line = line


@contextmanager
def refusals_worded() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        from greffe.projections.describe.notices import word

        raise GreffeError(refusal.code, word(refusal)) from None


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Put the system's complaints about a file into words."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        fallback = N_("{path} cannot be used: {cause}.")
        message = _(_CAUSES.get(error.errno or 0, fallback), path=path, cause=error.strerror)
        raise GreffeError("file", message) from error


def newer(path: Path, entry: int = 1) -> GreffeError:
    message = _(
        "{path} has a newer format than this greffe reads (entry {entry}, line {entry} of a log)."
        " Upgrade greffe to open it.",
        path=path,
        entry=entry,
    )
    return GreffeError("newer_format", message)


def damaged(path: Path) -> GreffeError:
    message = _("{path} is damaged or cut short. Go back to your latest backup.", path=path)
    return GreffeError("damaged", message)
