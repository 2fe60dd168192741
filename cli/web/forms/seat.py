"""What a seat is offered whatever the game."""

from greffe.cli.web.forms.model import Control, Field, Form, action
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.projections.text.language import _


def other_dice() -> Form:
    expression = Field(Control.TEXT, "expression", _("Dice"), required=True, hint="2d6+1")
    return Form("dice", action("dice"), _("Other dice"), (expression, label()), _("Roll"))


def label() -> Field:
    return Field(Control.TEXT, "label", _("What for?"), most=SEAT_TEXT_LENGTH, folded=True)


def physical_dice(sides: int, *, drawn_only: bool) -> tuple[Field, ...]:
    dice = Field(Control.DICE, "dice", _("Physical dice"), type="integers", most=sides)
    return () if drawn_only else (dice,)
