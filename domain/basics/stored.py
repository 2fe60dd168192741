"""The base of every shape that is written to the log.

Tags, field names and defaults are the storage format: a field at its default is left out of
the stored line. `tests/golden/shapes.txt` holds them still.
"""

from collections.abc import Iterable
from types import ModuleType
from typing import Any

from msgspec import Struct


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and never part of a reference cycle."""


def shapes_in(modules: Iterable[ModuleType], kind: type[Stored]) -> tuple[Any, ...]:
    """The classes of one kind that these modules define, in order. One with no tag is a base."""
    return tuple(
        shape
        for module in modules
        for shape in vars(module).values()
        if isinstance(shape, type) and shape.__module__ == module.__name__
        if issubclass(shape, kind) and shape.__struct_config__.tag
    )
