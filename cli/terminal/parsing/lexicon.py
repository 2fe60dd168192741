"""The names and values that the campaign at hand knows. It never sees the screen."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, cast

from greffe.cli.terminal.parsing.signatures import NAMES
from greffe.domain.basics import names
from greffe.domain.character import AnyCharacter
from greffe.domain.games import game_named, part_of
from greffe.domain.table import AnyTable
from greffe.projections.text.language import as_typed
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


class Lexicon:
    """The names that a campaign knows. With no campaign at hand, it knows nobody."""

    def __init__(self, source: TableSource) -> None:
        self._source = source

    def cast(self) -> Sequence[str]:
        return [character.name for character in self._active]

    def players(self) -> Sequence[str]:
        """Those of the cast to whom one can whisper."""
        return [character.name for character in self._active if not character.sheet.npc]

    def is_someone(self, word: str) -> bool:
        """Whether a word is plainly a character's name, or stands for them all."""
        if word.startswith("-"):
            return False
        return word.lower() in names.EVERYONE or names.fit(word, self.cast()) >= names.WHOLE_WORDS

    def things(self, metavar: str, subject: str) -> Sequence[str]:
        """The values that a parameter may take, for the character named first."""
        if metavar in NAMES:
            return self.cast()
        found = names.best(subject, ((character.name, character) for character in self._active))
        character = found[0][1] if len(found) == 1 else None
        if metavar == "MARK":
            return list(character.marks) if character else []
        table = self._source.table
        if metavar == "RULE":
            return [as_typed(rule.name) for rule in game_named(table.game).house_rules]
        own = cast(Choices, part_of(table.game, "greffe.cli.terminal.{game}.choices"))
        return list(own.choices(metavar, table, character))

    @property
    def _active(self) -> Iterable[AnyCharacter]:
        try:
            return self._source.table.active
        except GreffeError as error:
            if error.code != "no_campaign":
                raise
            return []
