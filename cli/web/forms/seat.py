"""What a seat is offered whatever the game, and what each game adds to that."""

from collections.abc import Iterable
from typing import Any, Protocol, cast

from greffe.cli.web.forms.model import Control, Field, Form, action, as_json, fields
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.domain.games import part_of
from greffe.domain.table import AnyCharacter, AnyTable
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _


class SeatControls(Protocol):
    def answer(self, table: Any, character: Any) -> tuple[Field, ...]:
        """What a player may add to the roll that was called."""

    def forms(self, table: Any, character: Any) -> Iterable[Form]:
        """What the character can do now, the most pressing first."""


def controls(game: str) -> SeatControls:
    return cast(SeatControls, part_of(game, "greffe.cli.web.{game}.seat"))


def forms(table: AnyTable, character: AnyCharacter) -> tuple[Form, ...]:
    text = (_text(_("Text")),)
    passed = Form("pass", action("note.secret"), _("Pass the GM a note"), text, _("Send"))
    if not table.in_session:
        return (passed,)
    expression = Field(Control.TEXT, "expression", _("Dice"), required=True, hint="2d6+1")
    return (
        *controls(table.game).forms(table, character),
        Form("quote", action("note"), _("Say it in character"), text, _("Say it")),
        passed,
        Form("dice", action("dice"), _("Other dice"), (expression, label()), _("Roll")),
    )


def answers(table: AnyTable, test: Any) -> tuple[Form, Form]:
    """`test` is the one that was called, with its `call` set."""
    seen = stamp(table, "calls", test.who)
    blanks = fields(*controls(table.game).answer(table, table.characters[test.who]))
    return (
        Form("answer", as_json(test), _("Roll"), blanks, seen=seen),
        Form("decline", action("decline", who=test.who), _("Decline"), seen=seen),
    )


def label() -> Field:
    return Field(Control.TEXT, "label", _("What for?"), most=SEAT_TEXT_LENGTH, folded=True)


def physical_dice(sides: int) -> Field:
    return Field(Control.DICE, "dice", _("Physical dice"), type="integers", most=sides, folded=True)


def _text(label: str) -> Field:
    return Field(Control.PROSE, "text", label, most=SEAT_TEXT_LENGTH, required=True)
