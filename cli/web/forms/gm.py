"""What the GM's screen asks of each game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, cast

from greffe.cli.web.forms import wording
from greffe.cli.web.forms.model import Action, Shortcut, Task, shortcut
from greffe.domain.games import part_of
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import _

# A title, and its rows.
Reference = tuple[str, Sequence[tuple[str, str]]]


class GmControls(Protocol):
    """`USUAL` gives the values of a number that are one click away."""

    TITLES: Mapping[str, str]
    USUAL: Mapping[str, Sequence[int]]

    def stamped(self, verb: str, who: str) -> tuple[str, ...]:
        """The part of the table that one of its verbs acts on, if it is not the sheet."""

    def tests(self, table: Any, character: Any) -> Iterable[Shortcut]: ...

    def on_card(self, table: Any, character: Any) -> Iterable[Action]: ...

    def on_stage(self, table: Any) -> Iterable[Action]: ...

    def tasks(self, table: Any, secrets: Secrets) -> Iterable[Task]: ...

    def catalogue(self, table: Any) -> Task | None: ...

    def references(self, table: Any) -> Iterable[Reference]:
        """The book's tables, as the house rules have them."""


def controls(game: str) -> GmControls:
    return cast(GmControls, part_of(game, "greffe.cli.web.{game}.gm"))


def title(game: str, verb: str) -> str:
    return _((wording.TITLES | dict(controls(game).TITLES))[verb])


def opening(game: str, verb: str, **fixed: object) -> Shortcut:
    return shortcut(title(game, verb), verb, **fixed)
