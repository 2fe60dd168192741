"""What reading a line needs to know of its verb, and of the campaign."""

from collections.abc import Sequence
from typing import Protocol

from typer.core import TyperArgument, TyperOption

NAMES = ("WHO", "TARGET")
TEXTS = ("TEXT", "TITLE", "NAME", "MARK", "ALIAS")


class Signature(Protocol):
    number: str | None
    rest: str | None

    @property
    def arguments(self) -> list[TyperArgument]: ...

    @property
    def options(self) -> dict[str, TyperOption]: ...


class Lexicon:
    """The names that a campaign knows. This one, for no campaign, knows none."""

    def cast(self) -> Sequence[str]:
        return ()

    def players(self) -> Sequence[str]:
        """Those of the cast to whom one can whisper."""
        return ()

    def knows(self, metavar: str, word: str, subject: str) -> bool:
        """Whether a word could be one of a game's own values, for the character named first."""
        return True


def slot(verb: Signature, position: int) -> TyperArgument | None:
    """The argument that the word at a position would fill."""
    if position < len(verb.arguments):
        return verb.arguments[position]
    return next((argument for argument in verb.arguments if argument.nargs != 1), None)
