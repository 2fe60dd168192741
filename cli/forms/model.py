"""What a form is made of. All of it can be hashed, so that what has not changed is not redrawn."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

# Stands for the option of a field whose every choice is an option of its own.
WHOLE_OPTION = "-"


class Control(StrEnum):
    FIXED = "fixed"
    ONE = "one"  # A row of buttons, of which one is pressed.
    MENU = "menu"
    MANY = "many"
    FLAG = "flag"
    NUMBER = "number"
    TEXT = "text"
    PROSE = "prose"
    LINES = "lines"  # One value on each line.
    DICE = "dice"


class Choice(Struct, frozen=True):
    value: str
    label: str


class Field(Struct, frozen=True):
    """With no `option`, it gives an argument. One that is `folded` shows only when asked for."""

    control: Control
    label: str = ""
    option: str = ""
    choices: tuple[Choice, ...] = ()
    value: str = ""
    most: int | None = None
    required: bool = False
    folded: bool = False
    hint: str = ""


class Form(Struct, frozen=True):
    """`seen` is the stamp of what it acts on. One that is `open` needs no tap to unfold."""

    id: str
    verb: str
    title: str
    fields: tuple[Field, ...] = ()
    button: str = ""
    note: str = ""
    warning: str = ""
    seen: str = ""
    open: bool = False


def fixed(value: str, option: str = "") -> Field:
    return Field(Control.FIXED, option=option, value=value)


def named(names: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(name, name) for name in names)


def fields(*candidates: Field | None) -> tuple[Field, ...]:
    """Without those that offer nothing to choose from."""
    choosing = (Control.ONE, Control.MENU, Control.MANY)
    return tuple(f for f in candidates if f and (f.choices or f.control not in choosing))
