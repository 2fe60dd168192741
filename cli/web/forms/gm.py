"""What the GM's screen asks of each game."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, cast

from greffe.cli.web.forms import wording
from greffe.cli.web.forms.model import Shortcut, Task, Values, shortcut
from greffe.domain.games import part_of
from greffe.projections.sessions.asides import Secrets

# A title, and its rows.
Reference = tuple[str, Sequence[tuple[str, str]]]


class GmControls(Protocol):
    def stamped(self, kind: str, who: str) -> tuple[str, ...]:
        """The part of the table that one of its actions acts on, if it is not the sheet."""

    def tasks(self, table: Any, secrets: Secrets) -> Iterable[Task]: ...

    def cautions(self, table: Any, kind: str, who: str) -> Iterable[Task]:
        """What the GM should know before an action, and not only once it is recorded."""

    def references(self, table: Any) -> Iterable[Reference]:
        """The book's tables, as the house rules have them."""


def controls(game: str) -> GmControls:
    return cast(GmControls, part_of(game, "greffe.cli.web.{game}.gm"))


def opening(game: str, kind: str, filled: Values | None = None, **fixed: object) -> Shortcut:
    return shortcut(wording.title(game, kind), kind, filled, **fixed)
