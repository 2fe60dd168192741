"""Which of the register's actions apply now, and to whom."""

from collections.abc import Collection
from typing import Any, Protocol

from greffe.cli.web.forms import derived
from greffe.cli.web.forms.controls import shape_of
from greffe.cli.web.forms.field_specs import Stage
from greffe.domain.character import AnyCharacter
from greffe.domain.games import part_of

_BETWEEN_SESSIONS = (
    *("session.start", "scenario", "introduce", "note", "note.secret"),
    *("mark", "unmark", "counter", "unseat", "adversaries.move"),
)
# An action that has one of these is offered on its entry, or on its note.
_POINTERS = ("entry", "number")


class GameOffers(Protocol):
    BETWEEN_SESSIONS: Collection[str]

    def applies(self, table: Any, kind: str, character: Any) -> bool:
        """`character` is None for an action that is nobody's."""


def offered(stage: Stage) -> list[str]:
    game = stage.table.game
    return [
        kind
        for kind in derived.listed(game)
        if not any(field.name in _POINTERS for field in shape_of(game, kind).fields)
        if (takers(stage, kind) if derived.acts_for_someone(game, kind) else _applies(stage, kind))
    ]


def takers(stage: Stage, kind: str) -> list[AnyCharacter]:
    return [character for character in stage.table.active if _applies(stage, kind, character)]


def _applies(stage: Stage, kind: str, character: Any = None) -> bool:
    table = stage.table
    own: GameOffers = part_of(table.game, "greffe.cli.web.{game}.offers")
    if not table.in_session and kind not in (*_BETWEEN_SESSIONS, *own.BETWEEN_SESSIONS):
        return False
    match kind:
        case "session.start":
            return not table.in_session
        case "introduce":
            return bool(stage.hidden)
        case "adversaries.move":
            return bool(stage.hidden and stage.scenes)
        case "enter":
            return character.id not in table.scene.cast
        case "leave":
            return bool(table.scene_of(character.id))
        case "absent":
            return character.id in table.present
        case "decline":
            return character.id in table.calls
        case "unmark":
            return bool(character.marks)
        case "call" | "unseat":
            return bool(character.is_player)
    return own.applies(table, kind, character)
