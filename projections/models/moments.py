"""What projections read: the table's entries, each with the state around it."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from greffe.domain.dice.ledger import Ledger
from greffe.domain.log.entry import Entry, Past
from greffe.domain.table import AnyTable, CharacterId


class Moment(Struct, frozen=True):
    """`before` and `ledger` are what the entry was decided on."""

    entry: Entry
    before: AnyTable
    after: AnyTable
    ledger: Ledger
    fingerprint: str = ""

    @property
    def number(self) -> int:
        return self.entry.entry

    @property
    def game(self) -> str:
        return self.after.game

    def name(self, who: CharacterId) -> str:
        name: str = (self.after.characters.get(who) or self.before.characters[who]).name
        return name


class Record(Past, Protocol):
    """The public record of a campaign. Nothing leads from it to the screen."""

    @property
    def sessions(self) -> int:
        """How many sessions the entries belong to: one at least."""

    def span(self, session: int) -> range:
        """The numbers of a session's entries."""

    def fingerprint(self, number: int) -> str: ...

    def moment(self, number: int) -> Moment: ...

    def moments(self, numbers: range) -> Iterator[Moment]: ...

    def filed(self, first: str, last: str = "") -> Sequence[Entry]:
        """The entries under a bookmark, or a range of bookmarks, in order."""
