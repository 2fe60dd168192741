"""The board: the game's own drawing of who is on stage, and what every game has around it."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from greffe.cli.web.forms.model import Shortcut, shortcut
from greffe.cli.web.pages.kept import Kept
from greffe.cli.web.pages.rendering import redraw
from greffe.domain.character import AnyCharacter, CharacterId, Duration, Unit
from greffe.domain.games import game_named, part_of
from greffe.projections.text.language import _, plural
from greffe.projections.wording.entries import scene_title
from greffe.replays.application.view import View


class GameBoard(Protocol):
    def draw_cast(self, view: View, cast: Sequence[Any], kept: Kept) -> str:
        """The characters of every open scene or, between sessions, the players'."""


class Person(Struct, frozen=True):
    """What any game's card shows of a character, for the macros of board.html.

    `marks` has each with what is left of it, in words. `where` is their scene, in a split party.
    """

    id: CharacterId
    name: str
    is_player: bool
    marks: tuple[tuple[str, str], ...]
    counters: tuple[tuple[str, int], ...]
    units: tuple[Unit, ...]
    where: str
    is_on_stage: bool
    is_elsewhere: bool
    rarer: tuple[Shortcut, ...]
    real_name: str = ""
    portrait: str = ""


def draw_board(view: View, kept: Kept) -> str:
    table = view.table
    own: GameBoard = part_of(table.game, "greffe.cli.web.{game}.board")
    hint = "" if table.players else redraw("nobody", library="board")
    if not table.in_session:
        return hint + own.draw_cast(view, table.players, kept)
    cast = [table.characters[who] for scene in table.scenes for who in scene.cast]
    cast.sort(key=lambda character: not character.is_player)
    wings = tuple((one.id, one.name) for one in table.active if not table.scene_of(one.id))
    return hint + own.draw_cast(view, cast, kept) + redraw("wings", wings, library="board")


def person(view: View, character: AnyCharacter) -> Person:
    table, who = view.table, character.id
    scene = table.scene_of(who) if table.in_session else None
    left = {one.mark: _lasting(one.left) for one in character.countdowns.values()}
    real_name = "" if character.is_player else view.secrets.real_names().get(who, "")
    whisper = shortcut(_("Whisper"), "note.secret", to=[who])
    return Person(
        who,
        character.name,
        character.is_player,
        tuple((mark, left.get(mark, "")) for mark in character.marks),
        tuple(character.counters.items()),
        tuple(Unit) if game_named(table.game).has_rounds else (Unit.SCENES,),
        scene_title(scene) if scene and table.beside else "",
        is_on_stage=scene is not None,
        is_elsewhere=scene is not None and scene is not table.scene,
        rarer=(whisper,) if character.is_player else (),
        real_name="" if real_name == character.name else real_name,
        portrait=character.sheet.portrait,
    )


def _lasting(left: Duration) -> str:
    if left.unit is Unit.ROUNDS:
        return plural("{n} round", "{n} rounds", left.count)
    return plural("{n} scene", "{n} scenes", left.count)
