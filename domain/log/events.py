"""What every event is, and the few kinds that the engine itself must recognise."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from greffe.domain.basics import proofs
from greffe.domain.basics.stored import Stored
from greffe.domain.basics.values import Value
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable

if TYPE_CHECKING:
    from fractions import Fraction

STRUCK = "struck"


class Event(Stored, frozen=True):
    """A fact. Each kind has a tag of its own, and says how it changes the table."""

    opens_session: ClassVar[bool] = False

    def apply(self, table: Any, entry: int) -> AnyTable:
        """The table after this event, which was recorded in entry number `entry`."""
        unchanged: AnyTable = table
        return unchanged

    @property
    def bookmark(self) -> str | None:
        """A key under which the log files this event's entry, to find it without a scan."""
        return None

    @property
    def milestone(self) -> object:
        """What the table has acted on, which no correction of an earlier entry may change."""
        return None


def about(entry: int) -> str:
    """The bookmark of whatever touches an earlier entry. These sort as their numbers do."""
    return f"about:{entry:010}"


class Reference(Event, frozen=True):
    """An event that touches an earlier entry."""

    entry: int

    @property
    def bookmark(self) -> str:
        return about(self.entry)


class Rewind(Reference, frozen=True):
    """Always an entry's first event: the table is again as it stood after entry `back_to`."""

    back_to: int


class Voided(Rewind, frozen=True, tag="entry.voided"):
    """`entry` no longer counts."""

    why: str = ""


class Inserted(Rewind, frozen=True, tag="entry.inserted"):
    """The events that follow count as having happened just before `entry`."""


class Retracted(Reference, frozen=True, tag="note.retracted"):
    pass


class Struck(Event, frozen=True, tag="entry.struck"):
    """Players no longer get these entries, and nothing brings them back."""

    entries: tuple[int, ...]

    bookmark = STRUCK


class Opened(Event, frozen=True, tag="sheet.opened"):
    """One value of a sealed sheet, with the salt by which it matches its `seal`."""

    who: CharacterId
    value: Value
    salt: str
    seal: str

    @classmethod
    def of(cls, campaign: str, who: CharacterId, value: Value, salt: str) -> "Opened":
        seal = proofs.value_seal(bytes.fromhex(salt), campaign, who, *value.place, value.json)
        return cls(who, value, salt, seal)

    def holds(self, campaign: str) -> bool:
        is_salted = proofs.is_hex(self.salt, proofs.SALT_BYTES)
        return is_salted and self == self.of(campaign, self.who, self.value, self.salt)

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return table.with_character(table.characters[self.who].opening(self.seal, self.value))


def happenings(events: Iterable[Event]) -> list[Event]:
    """What an entry did, apart from where it stands and what it had to open."""
    return [event for event in events if not isinstance(event, Rewind | Opened)]


class Roll(Event, frozen=True):
    """Dice, read by some rule."""

    def odds(self, known: int) -> "dict[str, Fraction]":
        """The chance of each outcome, were all but the first `known` dice thrown again."""
        raise NotImplementedError
