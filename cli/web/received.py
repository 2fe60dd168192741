"""The files that the first page was given, while they wait to be checked or copied."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

_KEPT = 4
_UNFIT = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_NAME_BYTES = 200


class Received:
    """A page knows each by a key, and never by its path. Only the last few are kept."""

    def __init__(self) -> None:
        self._paths: dict[str, Path] = {}
        self._folders: dict[str, TemporaryDirectory[str]] = {}

    def add(self, path: Path) -> str:
        for key in list(self._paths)[: 1 - _KEPT]:
            self.forget(key)
        self._paths[key := token_hex(16)] = path
        return key

    @contextmanager
    def arriving(self, name: str) -> Iterator[str]:
        """The key of a file that is yet to be written, in a private temporary folder."""
        folder = TemporaryDirectory(prefix="greffe-", ignore_cleanup_errors=True)
        # Its copy's name may have to be longer.
        short = name.encode(errors="replace")[:_NAME_BYTES].decode(errors="ignore")
        key = self.add(Path(folder.name, file_name(short) or "file"))
        self._folders[key] = folder
        try:
            yield key
        except BaseException:
            self.forget(key)
            raise

    def get(self, key: str) -> Path | None:
        return self._paths.get(key)

    def path(self, key: str) -> Path:
        if (path := self.get(key)) is None:
            raise GreffeError("changed", _("This file is no longer waiting. Choose it again."))
        return path

    def forget(self, key: str) -> None:
        self._paths.pop(key, None)
        if folder := self._folders.pop(key, None):
            folder.cleanup()

    def close(self) -> None:
        for key in list(self._paths):
            self.forget(key)


def file_name(text: str) -> str:
    """Without what some system refuses in a file's name."""
    name = _UNFIT.sub("-", text).strip(". ")
    return f"_{name}" if _DEVICE.match(name) else name
