"""The register of games, and the shapes that each one's log may hold."""

from functools import cache
from importlib import import_module
from typing import Any, get_origin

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
from greffe.domain.decision import Game
from greffe.domain.dice import ledger
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Inserted, Opened, Retracted, Struck, Voided
from greffe.domain.log.withheld import may_be_withheld

# Each name is a sub-package of `domain`, `projections` and `cli`, imported only when played.
GAMES = ("hyde", "dystopie")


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
    with_sheets: tuple[Any, ...] = (
        characters.Found,
        characters.Add,
        characters.Introduce,
        characters.Edit,
    )
    call: Any = calls.Call
    return (
        *(shape[game.sheet] for shape in with_sheets),
        call[game.test],
        calls.Decline,
        marks.Mark,
        marks.Unmark,
        counters.MoveCounter,
        sessions.StartSession,
        sessions.EndSession,
        sessions.RenewDice,
        sessions.GiveWord,
        scenes.StartScene,
        scenes.Enter,
        scenes.Leave,
        scenes.Excuse,
        cuts.Cut,
        scenes.EndChapter,
        scenes.StartScenario,
        notes.Note,
        notes.Retract,
        free_dice.RollFreely,
        free_dice.SealRoll,
        seals.Reveal,
        house_rules.ChangeRule,
        corrections.Undo,
        rewording.Reword,
        rewording.Retitle,
        strikes.Strike,
        disputes.Dispute,
        disputes.Verdict,
        *game.commands,
    )


def event_shapes(game: Game) -> tuple[Any, ...]:
    with_sheets: tuple[Any, ...] = (characters.CharacterAdded, characters.CharacterEdited)
    return (
        *(shape[game.sheet] for shape in with_sheets),
        characters.CampaignFounded,
        characters.CharacterRetired,
        calls.Called,
        calls.Answered,
        calls.Declined,
        marks.Marked,
        marks.Unmarked,
        marks.MarkShortened,
        marks.MarkLapsed,
        counters.CounterMoved,
        sessions.SessionStarted,
        sessions.SessionEnded,
        scenes.SceneStarted,
        scenes.Entered,
        scenes.Left,
        scenes.Excused,
        cuts.SceneCut,
        scenes.ChapterEnded,
        scenes.ScenarioStarted,
        notes.Noted,
        Retracted,
        ledger.ChainAnchored,
        ledger.WordGiven,
        ledger.DiceThrown,
        free_dice.FreeRolled,
        free_dice.RollSealed,
        free_dice.RollShown,
        seals.SealOpened,
        house_rules.RuleChanged,
        Voided,
        Inserted,
        Opened,
        Struck,
        corrections.Fixing,
        rewording.Reworded,
        rewording.Retitled,
        disputes.Disputed,
        disputes.Ruled,
        *game.events,
    )
