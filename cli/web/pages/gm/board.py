"""The board: each open scene, with a card for everyone in it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.derived import EVERYONE, kind_of_test
from greffe.cli.web.forms.model import Offer, at_once, shortcut
from greffe.cli.web.pages.rendering import redraw
from greffe.domain.campaign.cuts import Cut
from greffe.domain.campaign.scenes import Enter
from greffe.domain.games import part_of
from greffe.domain.table import AnyCharacter, AnyTable, Scene
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.projections.wording.entries import scene_title
from greffe.projections.wording.sheets import card_of
from greffe.replays.application.view import View


class GameBoard(Protocol):
    def draw_cast(self, view: View, cast: Sequence[Any]) -> str:
        """The characters of every open scene or, between sessions, the players'."""


def draw_board(view: View) -> str:
    table = view.table
    own: GameBoard = part_of(table.game, "greffe.cli.web.{game}.board")
    if not table.in_session:
        cards = (own.draw_cast(view, table.players),)
        return redraw(
            "before_play", tuple(_before_play(table)), cards, table.session, library="board"
        )
    sheets = games.sheets(table.game)
    # In a fight, the details are the key to signs that the cards spell out.
    situation = sheets.situation(table)[0][: 1 if sheets.turns(table) else None]
    scenes = tuple(
        (
            scene.place,
            scene_title(scene),
            scene is table.scene,
            _toolbar(table, scene),
            (own.draw_cast(view, _cast(table, scene)),),
        )
        for scene in table.scenes
    )
    return redraw("board", scenes, tuple(situation), _wings(table), library="board")


def _toolbar(table: AnyTable, scene: Scene) -> str:
    offered = list(_on_stage(table)) if scene is table.scene else [_cut_to(table, scene)]
    return redraw("actions", tuple(offered), "actions toolbar", library="screen")


def _wings(table: AnyTable) -> str:
    absent = (character for character in table.active if not table.scene_of(character.id))
    entering = tuple(at_once(character.name, Enter(character.id)) for character in absent)
    return redraw("actions", entering, library="screen").strip()


def _cast(table: AnyTable, scene: Scene) -> list[AnyCharacter]:
    """In the order of play if there is one, and else the players first."""
    order = list(games.sheets(table.game).turns(table)) if scene is table.scene else []
    others = sorted(scene.cast, key=lambda who: not table.characters[who].is_player)
    return [table.characters[who] for who in dict.fromkeys([*order, *others])]


def plain_cards(table: AnyTable, cast: Iterable[AnyCharacter]) -> str:
    return "".join(_card(table, one) for one in cast)


def _card(table: AnyTable, character: AnyCharacter) -> str:
    controls, sheets, who = gm.controls(table.game), games.sheets(table.game), character.id
    tests = tuple(controls.tests(table, character)) if table.in_session else ()
    actions = list(controls.on_card(table, character)) if table.in_session else []
    if character.is_player:
        actions.append(shortcut(_("Whisper"), "note.secret", to=[who]))
    marks = (sheets.turn_in_words(table, who), who == sheets.whose_turn(table))
    card = card_of(table, character)
    return redraw(
        "card", who, card, *marks, tests, tuple(actions), character.is_sealed, library="board"
    )


def _before_play(table: AnyTable) -> Iterator[Offer]:
    if table.players:
        yield gm.opening(table.game, "session.start")
    yield gm.opening(table.game, "add", sheet={"npc": False})


def _on_stage(table: AnyTable) -> Iterator[Offer]:
    game = table.game
    yield from gm.controls(game).on_stage(table) if games.sheets(game).turns(table) else ()
    yield gm.opening(game, "scene")
    yield shortcut(_("Note"), "note")
    yield gm.opening(game, "note.secret", to=[])
    yield shortcut(_("Everyone rolls"), kind_of_test(game), who=EVERYONE)
    yield gm.opening(game, "dice")
    yield gm.opening(game, "dice.secret", {"shown": True})
    yield from () if games.sheets(game).turns(table) else gm.controls(game).on_stage(table)
    yield gm.opening(game, "cut")
    yield gm.opening(game, "session.end")


def _cut_to(table: AnyTable, scene: Scene) -> Offer:
    """Once that scene has ended, the same title would open a new one."""
    return at_once(_("Cut to this scene"), Cut(scene.title), stamp(table, "beside"))
