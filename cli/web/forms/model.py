"""What a form is made of. It is hashable, so that an unchanged form is not redrawn."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

# An action's JSON, or a part of it.
Values = Mapping[str, Any]


class Control(StrEnum):
    ONE = "one"  # A row of buttons, of which one is pressed.
    MENU = "menu"
    MANY = "many"
    FLAG = "flag"
    NUMBER = "number"
    TEXT = "text"
    DATE = "date"
    PROSE = "prose"
    DICE = "dice"


class Choice(Struct, frozen=True):
    value: str
    label: str


class Field(Struct, frozen=True):
    """`name` is its path in the action, and `type` says how `actions.js` reads its text.

    One that is `folded` shows only when asked for. Several values take a line each.
    """

    control: Control
    name: str
    label: str
    choices: tuple[Choice, ...] = ()
    value: str = ""
    type: str = "string"
    most: int | None = None
    required: bool = False
    folded: bool = False
    hint: str = ""


class Form(Struct, frozen=True):
    """`action` is the JSON of what is fixed, and `seen` the stamp of what it acts on.

    It is sent in place of the null of `within`, if there is one. `others` are further buttons, each
    with its own `within`. One that is `open` needs no tap to unfold. One that `previews` shows its
    odds or its effect as it is filled. One that only `supposes` an entry otherwise records nothing.
    """

    id: str
    action: str
    title: str
    fields: tuple[Field, ...] = ()
    button: str = ""
    note: str = ""
    warning: str = ""
    seen: str = ""
    open: bool = False
    within: str = ""
    others: tuple[Choice, ...] = ()
    previews: bool = False
    supposes: int | None = None
    undoable: str = ""


class Shortcut(Struct, frozen=True):
    """A button that opens the drawer on one of the screen's routes."""

    label: str
    route: str


# A form that is only a button acts at once.
Offer = Form | Shortcut


class Task(Struct, frozen=True):
    """Something that waits for the GM, and the ways to deal with it."""

    title: str
    text: str = ""
    offers: tuple[Offer, ...] = ()
    secret: bool = False
    urgent: bool = False


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def action(kind: str, **fixed: object) -> str:
    return as_json({"type": kind, **fixed})


def digest(*parts: object) -> str:
    return sha256(msgspec.json.encode(parts)).hexdigest()[:12]


def shortcut(label: str, kind: str, filled: Values | None = None, **fixed: object) -> Shortcut:
    """It opens an action's form, where what is `filled` can be changed and what is `fixed` not."""
    return Shortcut(label, _form_route(action(kind, **fixed), as_json(filled or {})))


@lru_cache(maxsize=512)
def _form_route(fixed: str, filled: str) -> str:
    return f"form?{urlencode({'fixed': fixed, 'filled': filled})}"


def drawer(label: str, route: str, **query: object) -> Shortcut:
    return Shortcut(label, f"{route}?{urlencode(query)}")


def at_once(label: str, whole: Struct) -> Form:
    """A button that sends an action with nothing left to fill."""
    return Form(f"do-{digest(whole)}", as_json(whole), label)


def named(names: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(name, name) for name in names)


def cast(characters: Iterable[Any]) -> tuple[Choice, ...]:
    return tuple(Choice(character.id, character.name) for character in characters)


def fields(*candidates: Field) -> tuple[Field, ...]:
    """Without those that offer nothing to choose from."""
    choosing = (Control.ONE, Control.MENU, Control.MANY)
    return tuple(field for field in candidates if field.choices or field.control not in choosing)
