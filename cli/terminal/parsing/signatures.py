"""What reading a line needs to know of its verb, and of the campaign."""

from collections.abc import Sequence
from typing import Protocol

from typer.core import TyperArgument, TyperOption

from greffe.domain.basics import names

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


class Lexicon:
    """The names that a campaign knows. This one, for no campaign, knows none."""

    def cast(self) -> Sequence[str]:
        return ()

    def players(self) -> Sequence[str]:
        """Those of the cast to whom one can whisper."""
        return ()

    def is_someone(self, word: str) -> bool:
        """Whether a word is plainly a character's name, or stands for them all."""
        if word.startswith("-"):
            return False
        return word.lower() in names.EVERYONE or names.fit(word, self.cast()) >= names.WHOLE_WORDS

    def things(self, metavar: str, subject: str) -> Sequence[str]:
        """The values that a parameter may take, for the character named first."""
        return ()


def slot(verb: Signature, position: int) -> TyperArgument | None:
    """The argument that the word at a position would fill."""
    if position < len(verb.arguments):
        return verb.arguments[position]
    return next((argument for argument in verb.arguments if argument.nargs != 1), None)
