"""The register of games, and the shapes that each one's log may hold."""

from functools import cache
from importlib import import_module
from typing import Any, get_origin

from greffe.domain.basics.stored import Stored, shapes_in
from greffe.domain.campaign import (
    calls,
    characters,
    counters,
    cuts,
    free_dice,
    house_rules,
    marks,
    notes,
    scenes,
    seals,
    sessions,
)
from greffe.domain.campaign.mending import corrections, disputes, rewording, strikes
from greffe.domain.character import S
from greffe.domain.decision import Game
from greffe.domain.dice import ledger
from greffe.domain.log import events
from greffe.domain.log.entry import Command
from greffe.domain.log.withheld import may_be_withheld

# Each name is a sub-package in all four layers, imported only when its game is played.
GAMES = ("hyde", "dystopie")

# The modules that define the commands and events of every game.
_SHARED = (
    *(characters, calls, marks, counters, sessions, scenes, cuts, notes, free_dice, seals),
    *(house_rules, corrections, rewording, strikes, disputes, ledger, events),
)


@cache
def part_of(game: str, module: str) -> Any:
    """A module of a game's sub-package, where `{game}` in `module` stands for its name."""
    if game not in GAMES:
        raise LookupError(game)
    return import_module(module.format(game=game))


def game_named(name: str) -> Game:
    game: Game = part_of(name, "greffe.domain.{game}.game").GAME
    return game


@cache
def withholdable(game: str) -> dict[object, type[Command]]:
    """The commands that a players' log may withhold, by their tags."""
    kinds = (get_origin(shape) or shape for shape in command_shapes(game_named(game)))
    return {kind.__struct_config__.tag: kind for kind in kinds if may_be_withheld(kind)}


def command_shapes(game: Game) -> tuple[Any, ...]:
    return _shapes(game, Command)


def event_shapes(game: Game) -> tuple[Any, ...]:
    return _shapes(game, events.Event)


def _shapes(game: Game, kind: type[Stored]) -> tuple[Any, ...]:
    """A shared shape may hold the game's own sheet, or its test."""
    own: dict[object, object] = {(S,): game.sheet, (calls.T,): game.test}
    return tuple(
        shape[own[holds]] if (holds := getattr(shape, "__parameters__", ())) else shape
        for shape in shapes_in((*_SHARED, *game.modules), kind)
    )
