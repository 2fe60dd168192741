"""The board: each open scene, with a card for everyone in it."""

from collections.abc import Iterable, Iterator
from functools import partial

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.derived import EVERYONE
from greffe.cli.web.forms.model import Action, at_once, shortcut
from greffe.cli.web.pages.keeping import Kept
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.domain.table import AnyCharacter, AnyTable, Scene
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.projections.wording.entries import scene_title
from greffe.projections.wording.sheets import card_of


def draw_board(table: AnyTable, kept: Kept) -> str:
    if not table.in_session:
        cards = _cards(table, table.players, kept)
        return redraw(
            "before_play", tuple(_before_play(table)), cards, table.session, library="screen"
        )
    sheets = games.sheets(table.game)
    # In a fight, the details are the key to signs that the cards spell out.
    situation = sheets.situation(table)[0][: 1 if sheets.turns(table) else None]
    scenes = tuple(
        (
            scene.place,
            scene_title(scene),
            scene is table.scene,
            kept(("toolbar", scene.place), None, partial(_toolbar, table, scene)),
            _cards(table, _cast(table, scene), kept),
        )
        for scene in table.scenes
    )
    wings = kept("wings", None, partial(_wings, table))
    return redraw("board", scenes, tuple(situation), wings, library="screen")


def _toolbar(table: AnyTable, scene: Scene) -> str:
    offered = list(_on_stage(table)) if scene is table.scene else [_cut_to(table, scene)]
    return draw("actions", offered, "actions toolbar", library="screen")


def _wings(table: AnyTable) -> str:
    absent = (character.name for character in table.active if not table.scene_of(character.id))
    return draw(
        "actions", [at_once(name, "enter", name) for name in absent], library="screen"
    ).strip()


def _cast(table: AnyTable, scene: Scene) -> list[AnyCharacter]:
    """In the order of play if there is one, and else the players first."""
    order = list(games.sheets(table.game).turns(table)) if scene is table.scene else []
    others = sorted(scene.cast, key=lambda who: not table.characters[who].is_player)
    return [table.characters[who] for who in dict.fromkeys([*order, *others])]


def _cards(table: AnyTable, cast: Iterable[AnyCharacter], kept: Kept) -> tuple[str, ...]:
    return tuple(kept("on the board", one.id, partial(_card, table, one)) for one in cast)


def _card(table: AnyTable, character: AnyCharacter) -> str:
    controls, sheets, who = gm.controls(table.game), games.sheets(table.game), character.id
    tests = tuple(controls.tests(table, character)) if table.in_session else ()
    actions = list(controls.on_card(table, character)) if table.in_session else []
    if character.is_player:
        actions.append(shortcut(_("Whisper"), "note", to=character.name, secret="", after=""))
    marks = (sheets.turn_in_words(table, who), who == sheets.whose_turn(table))
    card = card_of(table, character)
    return redraw(
        "card", who, card, *marks, tests, tuple(actions), character.is_sealed, library="screen"
    )


def _before_play(table: AnyTable) -> Iterator[Action]:
    if table.players:
        yield gm.opening(table.game, "session start")
    yield gm.opening(table.game, "add", npc="", secret="", open="", count="", rank="", recurring="")


def _on_stage(table: AnyTable) -> Iterator[Action]:
    game = table.game
    yield from gm.controls(game).on_stage(table) if games.sheets(game).turns(table) else ()
    yield gm.opening(game, "scene")
    yield shortcut(_("Note"), "note", secret="", to="", about="", scene="")
    yield shortcut(_("Secret note"), "note", secret="yes", to="", after="")
    yield shortcut(_("Everyone rolls"), "roll", who=EVERYONE)
    yield gm.opening(game, "dice").filling(gm="yes")
    yield from () if games.sheets(game).turns(table) else gm.controls(game).on_stage(table)
    yield gm.opening(game, "cut")
    yield gm.opening(game, "session end")


def _cut_to(table: AnyTable, scene: Scene) -> Action:
    """Once that scene has ended, the same words would open a new one."""
    return at_once(_("Cut to this scene"), "cut", scene.title, seen=stamp(table, "beside"))
