"""Stored lines to entries and back. Only the shapes listed for a game are ever built from one."""

from functools import cache
from typing import Any, Union

import msgspec
from msgspec import Struct

from greffe.domain.basics import proofs
from greffe.domain.basics.lazy import cached_property
from greffe.domain.decision import Game
from greffe.domain.games import command_shapes, event_shapes, game_named, withholdable
from greffe.domain.log.entry import Command, Entry, Step
from greffe.domain.log.prose import Prose
from greffe.domain.log.timeline import Facts
from greffe.domain.log.withheld import WithheldLine
from greffe.domain.screen import secret_shapes
from greffe.domain.screen.secrets import ScreenEntry

UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError)

encode = msgspec.json.Encoder().encode


class _Founding(Struct):
    game: str = ""


class Preamble(Struct):
    """What every format promises to keep readable, so that a newer one can be recognised."""

    format: int | None = None
    rules: int = 0
    prev: str = ""


class _FirstLine(Struct):
    command: _Founding


class Codec:
    def __init__(self, game: Game) -> None:
        self.game = game
        events = event_shapes(game)
        self._events: Any = tuple[union(events), ...]  # type: ignore[misc]
        stored: Any = tuple[union((int, *events)), ...] | None  # type: ignore[misc]
        step = msgspec.defstruct("Step", [("events", stored, None)], bases=(Step,), frozen=True)
        self._again: Any = ("again", tuple[step, ...], ())  # type: ignore[valid-type]

    @cached_property
    def entries(self) -> "msgspec.json.Decoder[Entry]":
        fields = [("command", union(command_shapes(self.game))), ("events", self._events)]
        return msgspec.json.Decoder(_narrowed(Entry, [*fields, self._again]))

    @cached_property
    def facts(self) -> "msgspec.json.Decoder[Facts]":
        """Reads an entry's events and skips the rest, which is all that a fold needs."""
        fields = [("events", self._events), self._again]
        shape: Any = msgspec.defstruct("Facts", fields, namespace={"is_missing": False}, gc=False)
        return msgspec.json.Decoder(shape)

    @cached_property
    def secrets(self) -> "msgspec.json.Decoder[ScreenEntry]":
        fields = [("event", union(secret_shapes(self.game.sheet)))]
        return msgspec.json.Decoder(_narrowed(ScreenEntry, fields))

    def command(self, stored: str) -> Command:
        command: Command = msgspec.json.decode(stored, type=union(command_shapes(self.game)))
        return command

    def withheld(self, line: bytes) -> Entry | None:
        """The entry that a withheld line stands for, if this is one that may be."""
        kinds = withholdable(self.game.name)
        if (claims := withheld_line(line)) is None or claims.kind not in kinds:
            return None
        if (claims.amends is None) != (claims.back_to is None):
            return None
        return claims.as_entry(kinds[claims.kind])


@cache
def codec_for(game: str) -> Codec:
    return Codec(game_named(game))


def withheld_line(line: bytes) -> WithheldLine | None:
    if b'"withheld"' not in line:
        return None
    try:
        claims = msgspec.json.decode(line, type=WithheldLine)
    except UNREADABLE:
        return None
    return claims if proofs.is_hex(claims.withheld) else None


def prose_in(line: bytes) -> tuple[Prose, ...] | None:
    """All of a line that is not hashed, or None if that is anything but a list of texts."""
    try:
        return msgspec.json.decode(proofs.parts(line)[1], type=tuple[Prose, ...])
    except UNREADABLE:
        return None


def preamble(line: bytes) -> Preamble:
    return msgspec.json.decode(line, type=Preamble)


def game_of(first_line: bytes) -> str:
    return msgspec.json.decode(first_line, type=_FirstLine).command.game


def _narrowed(base: type[Struct], fields: list[Any]) -> Any:
    return msgspec.defstruct(base.__name__, fields, bases=(base,), frozen=True, kw_only=True)


def union(shapes: tuple[Any, ...]) -> Any:
    return Union[shapes]  # noqa: UP007  (joining them with | takes quadratic time)
