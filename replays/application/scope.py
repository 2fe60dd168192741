"""What the names in a command stand for."""

from collections.abc import Callable, Iterable

from greffe.domain.basics import names
from greffe.domain.log.entry import Entry
from greffe.domain.table import AnyCharacter, AnyTable, CharacterId


class Scope:
    """A table that cannot change while a command is made from it. It shows no secret."""

    def __init__(
        self,
        table: AnyTable,
        amended: Callable[[int | None], AnyTable] | None = None,
        *,
        entry: Callable[[int], Entry],
    ) -> None:
        self.table = table
        self.entry = entry
        self._amended = amended

    @property
    def game(self) -> str:
        return self.table.game

    def amending(self, entry: int | None) -> "Scope":
        """The scope of a command that replaces an entry, or the last: the table before that one."""
        return Scope(self._amended(entry), entry=self.entry) if self._amended else self

    def character(self, typed: str) -> AnyCharacter:
        character: AnyCharacter = self.table.named(typed)
        return character

    def who(self, typed: str) -> CharacterId:
        return self.character(typed).id

    def group(self, typed: Iterable[str] | None) -> tuple[CharacterId, ...]:
        """Where a list is due, `garde` stands for Garde 1, Garde 2 and so on."""
        return tuple(who for name in typed or () for who in self._members(name))

    def _members(self, typed: str) -> list[CharacterId]:
        found = names.best(typed, ((c.name, c.id) for c in self.table.active))
        groups = {(stem, bool(number)) for stem, number in (names.numbered(n) for n, _who in found)}
        if len(found) > 1 and len(groups) == 1 and groups.pop()[1]:
            return [who for _name, who in found]
        return [self.who(typed)]
