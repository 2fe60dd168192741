"""What reading a line needs to know of its verb."""

from typing import Protocol

from typer.core import TyperArgument, TyperOption

NAMES = ("WHO", "TARGET")
TEXTS = ("TEXT", "TITLE", "NAME", "MARK", "ALIAS")
# What a sheet or the catalogue lists, under a name that may have several words.
THINGS = ("POWER", "MANOEUVRE", "DRUG", "WEAPON", "GEAR", "ASSET", "ITEM")


class Signature(Protocol):
    number: str | None
    rest: str | None

    @property
    def shown(self) -> str: ...

    @property
    def arguments(self) -> list[TyperArgument]: ...

    @property
    def options(self) -> dict[str, TyperOption]: ...


def slot(verb: Signature, position: int) -> TyperArgument | None:
    """The argument that the word at a position would fill."""
    if position < len(verb.arguments):
        return verb.arguments[position]
    return next((argument for argument in verb.arguments if argument.nargs != 1), None)
