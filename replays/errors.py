"""The one error that leaves this layer with its words already chosen."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from greffe.domain.basics.notices import Refusal
from greffe.projections.text.language import N_, _

_MISSING = N_("{path} or its folder does not exist. Check the path.")
_FORBIDDEN = N_("No permission to use {path}: it or its folder is read-only or closed to you.")
_NO_ROOM = N_("The disk is full, so {path} was not written. Free some space and try again.")
_FOLDER = N_("{path} is a folder. Give the name of a file.")
_IN_USE = N_("{path} is in use. Close it in the other program, and try again.")
_BAD_NAME = N_("This path holds a character that no file name may have. Choose another.")
_UNKNOWN = N_("{path} cannot be used: {cause}.")
_SHARING_VIOLATION, _LOCK_VIOLATION, _INVALID_NAME = 32, 33, 123
_WINDOWS_CAUSES = {_SHARING_VIOLATION: _IN_USE, _LOCK_VIOLATION: _IN_USE, _INVALID_NAME: _BAD_NAME}
_CAUSES = {
    errno.ENOENT: _MISSING,
    errno.ENOTDIR: _MISSING,
    errno.EISDIR: _FOLDER,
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
    `field` is the action's field at fault, as `points.corpus`. Each of `remedies` would work.
    """

    def __init__(
        self, code: str, message: str, *, field: str = "", remedies: Sequence[Struct] = ()
    ) -> None:
        # A path or a word that it quotes need not be valid Unicode.
        message = message.encode(errors="replace").decode()
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.field = field
        self.remedies = tuple(remedies)

    def __str__(self) -> str:
        return self.message

    def about(self, path: Path) -> str:
        """The message, with this file called by its name alone."""
        return self.message.replace(f"{path.parent}{os.sep}{path.name}", path.name)


class UnreadableLog(GreffeError):
    """A log that cannot even be opened, because of one of its lines. `verify` reports it."""

    def __init__(self, code: str, message: str, line: int = 1) -> None:
        super().__init__(code, message)
        self.line = line


@contextmanager
def refusals_worded() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        from greffe.projections.wording.refusals import word

        raise GreffeError(
            refusal.code, word(refusal), field=refusal.field, remedies=refusal.remedies
        ) from None


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Put the system's complaints about a file into words."""
    if not _can_name_a_file(path):
        raise GreffeError("file", _(_BAD_NAME))
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = _windows_cause(error) if sys.platform == "win32" else None
        message = cause or _CAUSES.get(error.errno or 0, _UNKNOWN)
        raise GreffeError("file", _(message, path=path, cause=error.strerror)) from error


def _windows_cause(error: OSError) -> str | None:
    """Windows also denies access to a folder, and to a file that another program has open."""
    if cause := _WINDOWS_CAUSES.get(getattr(error, "winerror", 0)):
        return cause
    name = error.filename2 or error.filename
    if error.errno != errno.EACCES or not isinstance(name, str) or not os.access(name, os.W_OK):
        return None
    return _FOLDER if Path(name).is_dir() else _IN_USE


def _can_name_a_file(path: Path) -> bool:
    # Windows would take what follows a colon for a hidden stream of another file.
    if sys.platform == "win32" and ":" in path.name:
        return False
    try:
        return b"\0" not in os.fsencode(path)
    except UnicodeEncodeError:
        return False


def bad_line(path: Path, line: int, fault: str) -> UnreadableLog:
    message = _("{path}, line {line}: {fault}", path=path, line=line, fault=fault)
    return UnreadableLog("bad_log", message, line)


def out_of_reach() -> GreffeError:
    message = _("No link reaches a file or the terminal. Run this in a terminal.")
    return GreffeError("forbidden", message)


def locked(path: Path) -> GreffeError:
    message = _(
        "{path} is locked by another program. Nothing was recorded: close it and try again.",
        path=path,
    )
    return GreffeError("locked", message)


def newer(path: Path, entry: int = 1) -> GreffeError:
    message = _(
        "{path} has a newer format than this greffe reads (entry {entry})."
        " Upgrade greffe to open it.",
        path=path,
        entry=entry,
    )
    return GreffeError("newer_format", message)


def damaged(path: Path) -> GreffeError:
    message = _("{path} is damaged or cut short. Go back to your latest backup.", path=path)
    return GreffeError("damaged", message)


def damaged_from_the_start(path: Path) -> UnreadableLog:
    """The schema or the first entry is damaged, and nothing can be read without them."""
    return UnreadableLog("damaged", damaged(path).message)
