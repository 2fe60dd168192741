"""The actions that each game takes, and reading one from JSON."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_origin

import msgspec

from greffe.domain.basics.texts import tidied
from greffe.domain.campaign import (
    calls,
    counters,
    cuts,
    free_dice,
    house_rules,
    marks,
    notes,
    scenes,
    sessions,
)
from greffe.domain.campaign.mending import disputes
from greffe.domain.games import game_named, part_of
from greffe.replays.actions import characters, corrections, links, notebook, scenario, seals
from greffe.replays.actions.action import AnyAction, Several
from greffe.replays.storage.codec import union


@cache
def actions_of(game: str) -> dict[str, Any]:
    """Each action's type, by its tag."""
    rules = game_named(game)
    with_sheets: tuple[Any, ...] = (characters.AddCharacter, characters.EditCharacter)
    call: Any = calls.Call
    amend: Any = corrections.Amend
    several: Any = Several
    own: Sequence[Any] = part_of(game, "greffe.replays.actions.{game}").ACTIONS
    simple = (
        *(seals.OpenSession, sessions.EndSession, sessions.GiveWord, house_rules.ChangeRule),
        *(scenes.StartScene, cuts.Cut, scenes.Enter, scenes.Leave, scenes.Excuse),
        *(scenes.EndChapter, scenes.StartScenario),
        *(shape[rules.sheet] for shape in with_sheets),
        *(characters.IntroduceAdversaries, marks.Mark, marks.Unmark, counters.MoveCounter),
        *(notes.Note, notes.Retract, notebook.NoteSecretly, notebook.SendWhisper),
        *(notebook.RewordNote, notebook.RetractNote, notebook.RevealNote),
        *(
            free_dice.RollFreely,
            seals.RollSecretly,
            seals.OpenSeal,
            call[rules.test],
            calls.Decline,
        ),
        *(corrections.Undo, corrections.Reword, corrections.Strike),
        *(disputes.Dispute, disputes.Verdict, links.Unseat, *scenario.ACTIONS, *own),
    )
    single = (*simple, amend[union(simple)])
    shapes = (*single, several[union(single)])
    return {str((get_origin(shape) or shape).__struct_config__.tag): shape for shape in shapes}


def read_action(game: str, sent: object) -> AnyAction:
    """Raises `msgspec.ValidationError`, which says where the fault is."""
    action: AnyAction = _decoder(game).decode(msgspec.json.encode(_tidy(sent)))
    return action


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Any]:
    """`msgspec.convert` would go through every kind of action at each call."""
    return msgspec.json.Decoder(union(tuple(actions_of(game).values())))


def _tidy(sent: object) -> object:
    match sent:
        case str():
            return tidied(sent)
        case list():
            return list(map(_tidy, sent))
        case dict():
            return {_tidy(key): _tidy(value) for key, value in sent.items()}
    return sent
