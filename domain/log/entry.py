"""The entry: one command and all that it caused. It is the unit of numbering, undo and audit."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from typing import Any, ClassVar, Protocol, TypeVar

from greffe.domain.basics.stored import Stored
from greffe.domain.character import CharacterId
from greffe.domain.log.events import Event, Rewind, Voided
from greffe.domain.log.prose import Prose
from greffe.domain.table import AnyTable

FORMAT = 1
RULES_VERSION = 3
NO_PREVIOUS = "0" * 64
NO_BOOKMARK = "entry"

E = TypeVar("E", bound=Event)


class Permanence(Enum):
    """How a kind of command stands towards `undo` and `amend`."""

    CORRECTABLE = auto()
    NOTE = auto()  # Can be undone, but the amendment of a roll passes over it.
    PASSED_OVER = auto()  # Is never undone: corrections pass over it.
    FINAL = auto()  # Is never undone: corrections stop at it.


class Command(Stored, frozen=True):
    """What the GM asked for, as understood and in its public form.

    `since` is the version of the rules that brought it. A command that `is_writing` does nothing
    but write something down, perhaps in public by mistake. One that `plays` may change the
    table, and so is decided again when an entry before it is corrected. One that `holds_names`
    has words that are no prose, which leave the players' log only with its whole line. The
    line of one that `is_proof`, as a seal or an undo is, always stays.
    """

    since: ClassVar[int] = 1
    is_writing: ClassVar[bool] = False
    holds_names: ClassVar[bool] = False
    plays: ClassVar[bool] = True
    permanence: ClassVar[Permanence] = Permanence.CORRECTABLE
    is_roll: ClassVar[bool] = False
    is_proof: ClassVar[bool] = False

    def decide(self, decision: Any) -> None:
        """Record what follows from this command in a `Decision`, or raise a `Refusal`."""
        raise NotImplementedError

    def open_to(self, who: CharacterId, table: Any) -> bool:
        """Whether this character's player may send it. All else is the GM's."""
        return False

    def advise(self, decision: Any) -> None:
        """Add the warnings that take a search of the past. Checking a log goes without them."""

    def rests_on(self, table: Any) -> object:
        """What it copied from the table when it was typed, and would have copied otherwise."""
        return None

    def repeats(self, past: "Past", table: Any, read: Callable[[str], str]) -> dict[str, str]:
        """The stored texts that it may have copied, by the words that it would have for each."""
        return {}

    @property
    def precedes(self) -> int | None:
        """The earlier entry that it should have come before, if its `against` names one."""
        return None

    @property
    def follows(self) -> int | None:
        """The earlier entry just after which the story has it, if it names one."""
        return None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class OwnCommand(Command, frozen=True):
    """One that its character's player may send, whatever it holds."""

    who: CharacterId

    def open_to(self, who: CharacterId, table: Any) -> bool:
        return self.who == who


class Lasting(Command, frozen=True):
    """One that changes no table and is never undone, as a dispute or a player's word."""

    permanence: ClassVar[Permanence] = Permanence.PASSED_OVER
    plays: ClassVar[bool] = False


class Throw(Command, frozen=True, kw_only=True):
    """A command that needs dice. `dice` holds the faces of physical ones."""

    is_roll: ClassVar[bool] = True

    dice: tuple[int, ...] | None = None


class Withheld(Command, frozen=True):
    """Stands for a command of which players get only the kind."""

    def decide(self, decision: Any) -> None:
        pass


class Step(Stored, frozen=True):
    """An entry that a correction decided again, or the correction itself, in its turn.

    With no `events`, it has those of its own line. A number stands for one of those, from 0.
    """

    entry: int
    events: tuple[int | Event, ...] | None = None


class Entry(Stored, frozen=True, kw_only=True):
    """`by` is the seat that sent it, and `again` all that follows its rewind, in order.

    `prose` is outside the fingerprint, and must stay the last field.
    """

    format: int | None = None
    entry: int
    session: int
    at: str
    rules: int
    prev: str
    trail: str = ""
    salt: str = ""
    by: CharacterId | None = None
    nonce: str = ""
    amends: int | None = None
    command: Command
    events: tuple[Event, ...]
    again: tuple[Step, ...] = ()
    prose: tuple[Prose, ...] = ()

    @property
    def texts(self) -> dict[str, str]:
        """The words on its line, by their references."""
        return {prose.reference(self.entry): prose.text for prose in self.prose}

    @property
    def rewind(self) -> Rewind | None:
        return first if self.events and isinstance(first := self.events[0], Rewind) else None

    @property
    def is_withheld(self) -> bool:
        return isinstance(self.command, Withheld)

    @property
    def is_missing(self) -> bool:
        """Whether what it did to the table is unknown."""
        return self.is_withheld and self.command.plays

    @property
    def last_word(self) -> str:
        """A seat's nonce, which is mixed into this entry's draw. The GM's could steer the dice."""
        return self.nonce if self.by else ""

    def find(self, kind: type[E]) -> E | None:
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def bookmark(self) -> str:
        return next(filter(None, (event.bookmark for event in self.events)), NO_BOOKMARK)


class Past(Protocol):
    """The entries recorded so far."""

    @property
    def head(self) -> int:
        """The number of the last entry."""

    def entry(self, number: int) -> Entry: ...

    def table(self, number: int) -> AnyTable:
        """The table as it stood just after an entry."""

    def about(self, number: int) -> Iterator[Entry]:
        """The later entries that touch an entry, in order, each read only when it is reached."""

    def struck(self) -> Mapping[int, int]:
        """Each entry that is struck, with the entry that struck it."""


def footing(entry: Entry) -> int:
    """The entry whose table this one, or the first of its steps, was decided on."""
    rewind = entry.rewind
    is_undo = isinstance(rewind, Voided) and entry.amends is None
    return rewind.back_to if rewind and not is_undo else entry.entry - 1
