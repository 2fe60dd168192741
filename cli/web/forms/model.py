"""What a form is made of. All of it can be hashed, so that what has not changed is not redrawn."""

from collections.abc import Iterable
from enum import StrEnum
from hashlib import sha256
from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import replace

# Stands for the option of a field whose every choice is an option of its own.
WHOLE_OPTION = "-"
# In a query, it marks a value that only fills its field.
FILLED = "~"
# They fill a flag, or pick the first or the second of two choices.
YES, NO = "yes", "no"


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
    """With no `option`, it gives an argument. One that is `folded` shows only when asked for.

    A refusal that says one of its `names` is shown beside it. Several values take a line each.
    """

    control: Control
    label: str = ""
    option: str = ""
    choices: tuple[Choice, ...] = ()
    value: str = ""
    most: int | None = None
    required: bool = False
    folded: bool = False
    hint: str = ""
    help: str = ""
    names: tuple[str, ...] = ()


class Form(Struct, frozen=True):
    """`seen` is the stamp of what it acts on. One that is `open` needs no tap to unfold.

    `others` are further buttons, each with its own verb. One that `previews` shows its odds or its
    effect as it is filled. One that only `supposes` an entry otherwise records nothing.
    """

    id: str
    verb: str
    title: str
    fields: tuple[Field, ...] = ()
    button: str = ""
    note: str = ""
    warning: str = ""
    seen: str = ""
    open: bool = False
    others: tuple[Choice, ...] = ()
    previews: bool = False
    supposes: int | None = None


class Shortcut(Struct, frozen=True):
    """A button that opens a verb's form. The values that are `fixed` cannot be changed there."""

    label: str
    verb: str
    fixed: tuple[tuple[str, str], ...] = ()
    filled: tuple[tuple[str, str], ...] = ()

    @property
    def query(self) -> str:
        filled = ((f"{FILLED}{name}", value) for name, value in self.filled)
        return urlencode([("verb", self.verb), *self.fixed, *filled])

    def filling(self, **values: object) -> "Shortcut":
        return replace(self, filled=tuple((name, str(value)) for name, value in values.items()))


# A form that is only a button acts at once.
Action = Form | Shortcut


class Task(Struct, frozen=True):
    """Something that waits for the GM, and the ways to deal with it."""

    title: str
    text: str = ""
    actions: tuple[Action, ...] = ()
    secret: bool = False
    urgent: bool = False


def shortcut(label: str, verb: str, **fixed: object) -> Shortcut:
    return Shortcut(label, verb, tuple((name, str(value)) for name, value in fixed.items()))


def at_once(label: str, verb: str, *words: object, seen: str = "") -> Form:
    """A button that records a command whose words are all known."""
    name = sha256(repr((verb, words)).encode(errors="replace")).hexdigest()[:12]
    given = (fixed("", w) if isinstance(w, Flag) else fixed(str(w)) for w in words)
    return Form(f"do-{name}", verb, label, tuple(given), seen=seen)


class Flag(str):
    """Among the words of `at_once`, an option rather than an argument."""


def fixed(value: str, option: str = "") -> Field:
    return Field(Control.FIXED, option=option, value=value)


def named(names: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(name, name) for name in names)


def fields(*candidates: Field | None) -> tuple[Field, ...]:
    """Without those that offer nothing to choose from."""
    choosing = (Control.ONE, Control.MENU, Control.MANY)
    return tuple(f for f in candidates if f and (f.choices or f.control not in choosing))
