"""What the screen stores of the scenario itself: its outline, and what each file brought."""

from greffe.domain.basics.stored import Stored
from greffe.domain.screen.secrets import Secret

OUTLINE, IMPORTS = "outline", "imports"


class Outlined(Secret, frozen=True, tag="screen.outlined"):
    """The scenario's name, and the titles of its scenes in order. The last one stands."""

    name: str = ""
    scenes: tuple[str, ...] = ()

    bookmark = OUTLINE


class Brought(Stored, frozen=True):
    """The screen `entry` that a piece of a file became, and the `digest` of that piece.

    `name` is an adversary's, or a picture's as the file wrote it.
    """

    entry: int
    digest: str
    name: str = ""


class Imported(Secret, frozen=True, tag="screen.imported"):
    """All that a file held, so that importing it again can tell what has changed.

    It takes the place of the screen entry that it `updates`.
    """

    file: str
    name: str = ""
    scenes: tuple[str, ...] = ()
    notes: tuple[Brought, ...] = ()
    adversaries: tuple[Brought, ...] = ()
    updates: int | None = None

    bookmark = IMPORTS
