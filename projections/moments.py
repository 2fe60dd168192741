"""What projections read: the table's entries, each with the state around it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from greffe.domain.basics.lazy import cached_property
from greffe.domain.character import CharacterId
from greffe.domain.dice.ledger import Ledger
from greffe.domain.log.entry import Entry, Past
from greffe.domain.table import AnyTable

# Stands for a name or a text that the reader does not get.
BLANK = "…"


class Steps:
    """A correction's moments, made only when asked for, as few are once others go behind it."""

    def __init__(self, make: "Callable[[], Iterable[Moment]]") -> None:
        self._make = make

    def __iter__(self) -> "Iterator[Moment]":
        return iter(self._made)

    def __bool__(self) -> bool:
        return bool(self._made)

    @cached_property
    def _made(self) -> "tuple[Moment, ...]":
        return tuple(self._make())


NO_STEPS = Steps(tuple)


class Moment(Struct, frozen=True):
    """`before` and `ledger` are what the entry was decided on.

    A correction has a moment for each of its `steps`, in the order of the story. A step
    `is_changed` if it was decided otherwise.
    """

    entry: Entry
    before: AnyTable
    after: AnyTable
    ledger: Ledger
    fingerprint: str = ""
    steps: Steps = NO_STEPS
    is_changed: bool = False
    is_reworded: bool = False

    @property
    def number(self) -> int:
        return self.entry.entry

    @property
    def game(self) -> str:
        return self.after.game

    @property
    def own(self) -> "Moment":
        """The entry in its own place, without the others that it decided again."""
        return next((step for step in self.steps if step.number == self.number), self)

    def steps_through(self, change: "Callable[[Moment], Moment]") -> Steps:
        return self.steps if self.steps is NO_STEPS else Steps(lambda: map(change, self.steps))

    @property
    def is_unsure(self) -> bool:
        """Whether it was decided on an entry that this log withholds."""
        return self.after.unsure and self.entry.command.plays

    def name(self, who: CharacterId) -> str:
        character = self.after.characters.get(who) or self.before.characters.get(who)
        return character.name if character else BLANK


class Record(Past, Protocol):
    """The public record of a campaign. Nothing leads from it to the screen."""

    @property
    def as_written(self) -> bool:
        """Whether it keeps the words that were taken back or reworded, as only the GM's does."""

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

    def open_disputes(self) -> Sequence[Entry]:
        """Those of any session that no verdict has followed, in order."""

    def retitlings(self) -> Sequence[Entry]:
        """Every entry whose line holds a change of title, standing or not, in order."""

    def amended_into_fixes(self, entries: range) -> Sequence[Entry]:
        """The amendments whose command puts one of these entries right."""
