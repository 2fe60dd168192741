"""What the names in a command stand for."""

from collections.abc import Callable, Iterable

from greffe.domain.table import AnyCharacter, AnyTable, CharacterId


class Scope:
    """A table that cannot change while a command is made from it. It shows no secret."""

    def __init__(
        self, table: AnyTable, amended: Callable[[int | None], AnyTable] | None = None
    ) -> None:
        self.table = table
        self._amended = amended

    @property
    def game(self) -> str:
        return self.table.game

    def amending(self, entry: int | None) -> "Scope":
        """The scope of a command that replaces an entry, or the last: the table before that one."""
        return Scope(self._amended(entry)) if self._amended else self

    def character(self, typed: str) -> AnyCharacter:
        character: AnyCharacter = self.table.named(typed)
        return character

    def who(self, typed: str) -> CharacterId:
        return self.character(typed).id

    def group(self, typed: Iterable[str] | None) -> tuple[CharacterId, ...]:
        return tuple(map(self.who, typed or ()))
