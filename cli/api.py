"""The public API. It speaks the command line's grammar and returns the command line's JSON."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, Literal, overload

import msgspec

from greffe.cli.dispatch.context import Desk
from greffe.cli.dispatch.runner import perform
from greffe.cli.grammar import words
from greffe.cli.grammar.parameters import one_of
from greffe.cli.grammar.verb import Effect
from greffe.cli.verbs.documents import RECAP_FORMATS, recap_of
from greffe.projections.text.language import LANGUAGES, speaking
from greffe.replays.application import exports
from greffe.replays.errors import GreffeError, refusals_worded

__all__ = ["Campaign", "GreffeError"]

Json = dict[str, Any]
Language = Literal["en", "fr"]

# Closing any handle on a file drops the locks that other threads of the process hold on it.
_ONE_AT_A_TIME = RLock()


class Campaign:
    """A campaign file, or a players' log to read. Every call sees the file as it then is.

    There is nothing to close, and threads may share one. All failures raise `GreffeError`.
    """

    def __init__(self, path: str | os.PathLike[str], *, language: Language = "en") -> None:
        if language not in LANGUAGES:
            raise ValueError(f"language must be one of {LANGUAGES}")
        self._path = Path(path).absolute()
        self._language = language
        self.status()

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        game: str,
        *,
        pregens: bool = False,
        language: Language = "en",
    ) -> "Campaign":
        """Make a new campaign, named after its file. `game` is "hyde" or "dystopie"."""
        command = ["new", f"--game={game}", *["--pregens"] * pregens, "--", Path(path).stem]
        with _desk(Path(path), language if language in LANGUAGES else "en") as desk:
            perform(desk, command)
        return cls(path, language=language)

    @property
    def path(self) -> Path:
        return self._path

    def record(self, command: str | Sequence[str]) -> Json:
        """Record one command, given as a line of a script or as a list of its words."""
        with _desk(self._path, self._language):
            typed = words.split(command) if isinstance(command, str) else list(command)
        return self._perform(typed, Effect.RECORDS)

    def status(self) -> Json:
        """The table now, with the count of `entries` and the `fingerprint`."""
        return self._perform(["status"])

    def sheet(self, who: str, *, at: int | None = None) -> Json:
        """One character's sheet, now or just after entry `at`."""
        return self._perform(["sheet", *_option("--at", at), "--", who])

    def sheets(self, *, at: int | None = None) -> list[Json]:
        sheets: list[Json] = self._perform(["sheet", *_option("--at", at)])["sheets"]
        return sheets

    def entries(self, *, session: int | None = None) -> list[Json]:
        """The public entries of one session, or of all."""
        entries: list[Json] = self._perform(["log", *_option("--session", session)])["entries"]
        return entries

    @overload
    def recap(
        self,
        session: int | Literal["all"] | None = None,
        *,
        format: Literal["md", "html", "discord"] = "md",
        reader: str | None = None,
        gm: bool = False,
    ) -> str: ...

    @overload
    def recap(
        self,
        session: int | Literal["all"] | None = None,
        *,
        format: Literal["pdf"],
        reader: str | None = None,
        gm: bool = False,
    ) -> bytes: ...

    def recap(
        self,
        session: int | Literal["all"] | None = None,
        *,
        format: exports.RecapFormat = "md",
        reader: str | None = None,
        gm: bool = False,
    ) -> str | bytes:
        """A session's recap, the latest by default. `reader` adds one character's whispers."""
        with _desk(self._path, self._language) as desk:
            form = one_of(format, RECAP_FORMATS, "format")
            return exports.render(recap_of(desk, session, reader, gm), form)

    def _perform(self, typed: list[str], effect: Effect = Effect.READS) -> Json:
        with _desk(self._path, self._language) as desk:
            result: Json = msgspec.json.decode(perform(desk, typed, [effect]).json())
            return result


@contextmanager
def _desk(path: Path, language: str) -> Iterator[Desk]:
    with _ONE_AT_A_TIME, speaking(language), refusals_worded(), Desk(path) as desk:
        yield desk


def _option(name: str, value: int | None) -> list[str]:
    return [] if value is None else [f"{name}={value}"]
