"""The public API. It speaks the command line's grammar and returns the command line's JSON."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, overload

import msgspec

from greffe.cli.errors import UsageError
from greffe.cli.terminal.commands.documents import RECAP_FORMATS, view_for
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform, refusals_hinted
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.parameters import one_of, whole_number
from greffe.cli.terminal.parsing.verb import Effect
from greffe.projections.text.language import LANGUAGES, _, speaking
from greffe.replays.application import exports
from greffe.replays.application.service import Watch
from greffe.replays.application.view import Which
from greffe.replays.errors import GreffeError

__all__ = ["Campaign", "GreffeError"]

Json = dict[str, Any]
Language = Literal["en", "fr"]


class Campaign:
    """A campaign file, or a players' log to read. Every call sees the file as it then is.

    There is nothing to close, and threads may share one. All failures raise `GreffeError`.
    Only with `gm` does an answer hold sealed numbers, or words that were taken back.
    """

    def __init__(self, path: str | os.PathLike[str], *, language: Language = "en") -> None:
        if language not in LANGUAGES:
            raise ValueError(f"language must be one of {LANGUAGES}")
        self._path = _path_of(path).absolute()
        self._language = language
        self._watch = Watch()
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
        command = ["new", f"--game={game}", *["--pregens"] * pregens, "--", _path_of(path).stem]
        with _context(_path_of(path), language if language in LANGUAGES else "en") as context:
            perform(context, command)
        return cls(path, language=language)

    @property
    def path(self) -> Path:
        return self._path

    def record(self, command: str | Sequence[str]) -> Json:
        """Record one command, given as a line of a script or as a list of its words."""
        with _context(self._path, self._language):
            typed = words.split(command) if isinstance(command, str) else _words_of(command)
        return self._perform(typed, Effect.RECORDS, Effect.IMPORTS)

    def status(self, *, gm: bool = False) -> Json:
        """The table now, with the count of `entries` and the `fingerprint`."""
        return self._read("status", gm)

    def sheet(self, who: str, *, at: int | None = None, gm: bool = False) -> Json:
        """One character's sheet, now or just after entry `at`."""
        return self._read("sheet", gm, _word_of(who), at=at)

    def sheets(self, *, at: int | None = None, gm: bool = False) -> list[Json]:
        sheets: list[Json] = self._read("sheet", gm, at=at)["sheets"]
        return sheets

    def entries(self, *, session: int | None = None, gm: bool = False) -> list[Json]:
        """The public entries of one session, or of all."""
        entries: list[Json] = self._read("log", gm, session=session)["entries"]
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
        with _context(self._path, self._language, self._watch) as context:
            form = one_of(str(format), RECAP_FORMATS, "format")
            which = _session_of(session)
            who = None if reader is None else _word_of(reader)
            return exports.render(view_for(context, who, gm, which).recap(which), form)

    def _read(self, verb: str, gm: bool, *arguments: str, **options: int | None) -> Json:
        given = [f"--{name}={value}" for name, value in options.items() if value is not None]
        return self._perform([verb, *["--gm"] * bool(gm), *given, "--", *arguments], Effect.READS)

    def _perform(self, typed: list[str], *effects: Effect) -> Json:
        with _context(self._path, self._language, self._watch) as context:
            result: Json = msgspec.json.decode(perform(context, typed, effects).json())
            return result


@contextmanager
def _context(path: Path, language: str, watch: Watch | None = None) -> Iterator[Context]:
    with speaking(language), refusals_hinted(), Context(path, watch=watch) as context:
        yield context


def _path_of(path: object) -> Path:
    if not isinstance(path, str | bytes | os.PathLike):
        raise _wrong_type(path)
    return Path(os.fsdecode(path))


def _words_of(command: object) -> list[str]:
    if not isinstance(command, Iterable) or isinstance(command, bytes):
        raise _wrong_type(command)
    return list(map(_word_of, command))


def _word_of(word: object) -> str:
    if isinstance(word, bool) or not isinstance(word, str | int):
        raise _wrong_type(word)
    return word if isinstance(word, str) else str(word)


def _session_of(session: object) -> Which:
    if session is None:
        return None
    if session == "all":
        return "all"
    if (number := whole_number(_word_of(session))) is None:
        raise UsageError(_("{parameter} takes a whole number.", parameter="session"))
    return number


def _wrong_type(value: object) -> UsageError:
    return UsageError(_("A value of type {type} cannot be used here.", type=type(value).__name__))
