"""The names and values that the campaign at hand knows. It never sees the screen."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, cast

from greffe.cli.terminal.parsing.signatures import Lexicon
from greffe.domain.basics import names
from greffe.domain.games import part_of
from greffe.domain.table import AnyTable
from greffe.replays.errors import GreffeError


class TableSource(Protocol):
    """Whatever has a campaign's table at hand."""

    @property
    def game(self) -> str: ...

    @property
    def table(self) -> AnyTable: ...


class Choices(Protocol):
    def choices(self, metavar: str, table: Any, character: Any | None) -> Iterable[str]:
        """The values of one of the game's own parameters, for the character named first."""


def choices_of(game: str) -> Choices:
    return cast(Choices, part_of(game, "greffe.cli.terminal.{game}.choices"))


class CampaignLexicon(Lexicon):
    def __init__(self, source: TableSource) -> None:
        self._source = source

    def cast(self) -> Sequence[str]:
        try:
            return [character.name for character in self._source.table.active]
        except GreffeError as error:
            if error.code != "no_campaign":
                raise
            return []

    def players(self) -> Sequence[str]:
        active = self._source.table.active if self.cast() else ()
        return [character.name for character in active if not character.sheet.npc]

    def things(self, metavar: str, subject: str) -> Sequence[str]:
        if not self.cast():
            return []
        table = self._source.table
        found = names.best(subject, ((character.name, character) for character in table.active))
        return list(choices_of(table.game).choices(metavar, table, found[0][1] if found else None))
