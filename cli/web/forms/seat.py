"""What a seat may send whatever the game, and what each game adds to that."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Protocol, cast

from greffe.cli.web.forms.model import Control, Field, Form, fields, fixed
from greffe.domain.games import part_of
from greffe.domain.table import AnyCharacter, AnyTable
from greffe.projections.text.language import _

# Each verb, with the options that it may come with.
Rights = Mapping[str, Collection[str]]

TEXT_LENGTH = 2_000

_SHARED: Rights = {
    "decline": (),
    "dice": ("--dice", "--for", "--dd"),
    "word": (),
    "dispute": (),
    "note": ("--secret", "--quote"),
}


class SeatControls(Protocol):
    RIGHTS: Rights

    def answer(self, table: Any, character: Any) -> tuple[Field | None, ...]:
        """What a player may add to the roll that was called."""

    def forms(self, table: Any, character: Any) -> Iterable[Form]:
        """What the character can do now, the most pressing first."""


def controls(game: str) -> SeatControls:
    return cast(SeatControls, part_of(game, "greffe.cli.web.{game}.seat"))


def rights(game: str) -> Rights:
    return {**_SHARED, **controls(game).RIGHTS}


def forms(table: AnyTable, character: AnyCharacter) -> tuple[Form, ...]:
    text = Field(Control.PROSE, _("Text"), most=TEXT_LENGTH, required=True)
    secret = fixed("", "--secret")
    passed = Form("pass", "note", _("Pass the GM a note"), (secret, text), _("Send"))
    if not table.in_session:
        return (passed,)
    expression = Field(Control.TEXT, _("Dice"), required=True, hint="2d6+1")
    return (
        *controls(table.game).forms(table, character),
        Form("quote", "note", _("Say it in character"), (text,), _("Say it")),
        passed,
        Form("dice", "dice", _("Other dice"), fields(expression, label()), _("Roll")),
    )


def dispute(entry: int) -> Form:
    text = Field(Control.PROSE, _("What is wrong with it?"), most=TEXT_LENGTH, required=True)
    title = _("Dispute this entry")
    return Form(f"dispute-{entry}", "dispute", title, (fixed(str(entry)), text), _("Send"))


def label() -> Field:
    return Field(Control.TEXT, _("What for?"), "--for", most=TEXT_LENGTH, folded=True)


def physical_dice(sides: int) -> Field:
    return Field(Control.DICE, _("Physical dice"), "--dice", most=sides, folded=True)
