"""A sheet taken apart into the values that are sealed one by one, and put together again."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from greffe.domain.basics.stored import Stored

T = TypeVar("T", bound=Struct)


class Value(Stored, frozen=True):
    """A fixed `field`, or the item of that `name` in a list. `json` is what it holds."""

    field: str
    name: str = ""
    json: str = "null"

    @property
    def place(self) -> tuple[str, str]:
        return self.field, self.name

    @property
    def held(self) -> Any:
        return msgspec.json.decode(self.json)


class Indivisible(Stored, frozen=True):
    """Has parts, and is one value all the same: its seals would tell it from a field left empty."""


def values_of(sheet: Struct, fields: Iterable[str]) -> Iterator[Value]:
    """A field that has parts gives one value for each, as `maximum.corpus`."""
    for field in fields:
        match held := getattr(sheet, field):
            case dict():
                yield from (Value(field, name, _json(item)) for name, item in held.items())
            case tuple():
                yield from (Value(field, name) for name in held)
            case Struct() if not isinstance(held, Indivisible):
                parts = msgspec.structs.asdict(held).items()
                yield from (Value(f"{field}.{part}", "", _json(item)) for part, item in parts)
            case _:
                yield Value(field, "", _json(held))


def with_values(sheet: T, values: Iterable[Value]) -> T:
    """One that is only worked out from the others, as Défense is, has no place on the sheet."""
    data = msgspec.to_builtins(msgspec.structs.asdict(sheet))
    for value in values:
        field, _dot, part = value.field.partition(".")
        match data.get(field):
            case dict() as items if not isinstance(getattr(sheet, field), Indivisible):
                items[part or value.name] = value.held
            case tuple() as names:
                data[field] = (*names, value.name)
            case _ if field in data:
                data[field] = value.held
    return msgspec.convert(data, type(sheet))


def _json(held: object) -> str:
    return msgspec.json.encode(held).decode()
