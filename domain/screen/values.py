"""What the screen stores of the sheets that are sealed on the table."""

from greffe.domain.basics.stored import Stored
from greffe.domain.basics.values import Value
from greffe.domain.screen.secrets import Backing, seal_of
from greffe.domain.table import CharacterId


class ValueKept(Stored, frozen=True):
    who: CharacterId
    value: Value
    salt: str


class ValuesKept(Backing, frozen=True, tag="screen.values"):
    """All that an entry's seals cover, new or not, in the sheets' own order."""

    values: tuple[ValueKept, ...]

    @property
    def bookmark(self) -> str:
        return seal_of(self.table_entry)
