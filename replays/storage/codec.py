"""Stored lines to entries and back. Only the shapes listed for a game are ever built from one."""

from functools import cache
from typing import Any, Union

import msgspec
from msgspec import Struct

from greffe.domain.basics.lazy import cached_property
from greffe.domain.decision import Game
from greffe.domain.games import command_shapes, event_shapes, game_named
from greffe.domain.log.entry import Entry
from greffe.domain.log.timeline import Facts
from greffe.domain.screen import ScreenEntry, secret_shapes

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
        self._events: Any = tuple[_union(event_shapes(game)), ...]  # type: ignore[misc]

    @cached_property
    def entries(self) -> "msgspec.json.Decoder[Entry]":
        fields = [("command", _union(command_shapes(self.game))), ("events", self._events)]
        return msgspec.json.Decoder(_narrowed(Entry, fields))

    @cached_property
    def facts(self) -> "msgspec.json.Decoder[Facts]":
        """Reads an entry's events and skips the rest, which is all that a fold needs."""
        shape: Any = msgspec.defstruct("Facts", [("events", self._events)], gc=False)
        return msgspec.json.Decoder(shape)

    @cached_property
    def secrets(self) -> "msgspec.json.Decoder[ScreenEntry]":
        fields = [("event", _union(secret_shapes(self.game.sheet)))]
        return msgspec.json.Decoder(_narrowed(ScreenEntry, fields))


@cache
def codec_for(game: str) -> Codec:
    return Codec(game_named(game))


def preamble(line: bytes) -> Preamble:
    return msgspec.json.decode(line, type=Preamble)


def game_of(first_line: bytes) -> str:
    return msgspec.json.decode(first_line, type=_FirstLine).command.game


def _narrowed(base: type[Struct], fields: list[tuple[str, Any]]) -> Any:
    return msgspec.defstruct(base.__name__, fields, bases=(base,), frozen=True, kw_only=True)


def _union(shapes: tuple[Any, ...]) -> Any:
    return Union[shapes]  # noqa: UP007  (joining them with | takes quadratic time)
