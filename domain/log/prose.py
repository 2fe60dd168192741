"""Prose: people's own words. They travel beside what is hashed, so a line can go without them.

From version 3, commands, events and tables hold a *reference* in place of each text. So no
decision can read one, and whatever copies a text has no words of its own to lose.
"""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from greffe.domain.basics import proofs
from greffe.domain.basics.stored import Stored

T = TypeVar("T")

# A picture is bound as a text is: its words are the hash of its bytes.
PICTURES = frozenset(("picture", "portrait"))
# The last two are a table's own.
FIELDS = PICTURES | {"about", "label", "text", "title", "why", "session_title", "scenario"}
SINCE = 3

_REFERENCE = re.compile(r"([1-9][0-9]{0,9}):[0-9a-f]{64}")


class Prose(Stored, frozen=True):
    salt: Annotated[str, Meta(pattern=rf"\A[0-9a-f]{{{2 * proofs.TEXT_SALT_BYTES}}}\Z")]
    text: str

    def reference(self, entry: int) -> str:
        """What stands for this text, if it is on that entry's line."""
        return f"{entry}:{proofs.binding(bytes.fromhex(self.salt), self.text)}"


def owner_of(text: str) -> int | None:
    """The entry whose line has a reference's words, or None for a text that is no reference."""
    return int(found[1]) if (found := _REFERENCE.fullmatch(text)) else None


def texts_in(value: object, fields: frozenset[str] = FIELDS) -> list[str]:
    """The prose of a command, an event or a sheet, at any depth and as it is held."""
    found: list[str] = []

    def note(field: str, text: str) -> str:
        if field in fields:
            found.append(text)
        return text

    Rewriter(note).over(value)
    return found


class Rewriter:
    """Puts other texts in place of a value's prose. `change` is given each with its field.

    What has none stays the same object, and so does what it has already made, since views tell a
    change by identity.
    """

    def __init__(self, change: Callable[[str, str], str]) -> None:
        self._change = change
        self._made: dict[int, tuple[object, Any]] = {}

    def __len__(self) -> int:
        return len(self._made)

    def over(self, value: T) -> T:
        if id(value) not in self._made:
            self._made[id(value)] = (value, self._copy(value))
        made: T = self._made[id(value)][1]
        return made

    def _copy(self, value: Any) -> object:
        changes: dict[Any, Any]
        if isinstance(value, Struct):
            changes = {}
            for field in value.__struct_fields__:
                if not (old := getattr(value, field)):
                    continue
                if type(old) is str:
                    if field in FIELDS and (text := self._change(field, old)) is not old:
                        changes[field] = text
                elif _has_parts(old) and (new := self.over(old)) is not old:
                    changes[field] = new
            return replace(value, **changes) if changes else value
        items = value.items() if type(value) is dict else enumerate(value)
        changes = {
            key: new
            for key, old in items
            if isinstance(old, Struct) and (new := self.over(old)) is not old
        }
        if not changes:
            return value
        if type(value) is dict:
            return value | changes
        return tuple(changes.get(place, old) for place, old in enumerate(value))


def _has_parts(value: object) -> bool:
    return type(value) is dict or type(value) is tuple or isinstance(value, Struct)
