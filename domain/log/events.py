"""What every event is, and the few kinds that the engine itself must recognise."""

from typing import TYPE_CHECKING, Any, ClassVar

from greffe.domain.basics.stored import Stored
from greffe.domain.table import AnyTable

if TYPE_CHECKING:
    from fractions import Fraction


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


def about(entry: int) -> str:
    """The bookmark of whatever touches an earlier entry. These sort as their numbers do."""
    return f"about:{entry:010}"


class Reference(Event, frozen=True):
    """An event that touches an earlier entry."""

    entry: int

    @property
    def bookmark(self) -> str:
        return about(self.entry)


class Voided(Reference, frozen=True, tag="entry.voided"):
    """`entry` no longer counts: the table is again as it stood after entry `back_to`."""

    back_to: int
    why: str = ""


class Retracted(Reference, frozen=True, tag="note.retracted"):
    pass


class Roll(Event, frozen=True):
    """Dice, read by some rule."""

    def odds(self, known: int) -> "dict[str, Fraction]":
        """The chance of each outcome, were all but the first `known` dice thrown again."""
        raise NotImplementedError
