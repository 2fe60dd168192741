"""Folding entries into tables. It applies recorded facts, and never decides."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from greffe.domain.log.events import Event, Voided
from greffe.domain.table import AnyTable


class Facts(Protocol):
    """The part of an entry that a fold needs."""

    @property
    def events(self) -> Sequence[Event]: ...


class OutOfReach(LookupError):
    def __init__(self, number: int) -> None:
        self.number = number


class Timeline:
    """The table after each entry of the current session, since this timeline was taken up.

    A void goes back to one of them.
    """

    def __init__(self, head: int, table: AnyTable) -> None:
        self.head = head
        self._tables = [table]

    @property
    def first(self) -> int:
        return self.head - len(self._tables) + 1

    def holds(self, number: int) -> bool:
        return 0 <= self.head - number < len(self._tables)

    def table(self, number: int) -> AnyTable:
        if not self.holds(number):
            raise OutOfReach(number)
        return self._tables[number - self.head - 1]

    def advance(self, entries: Iterable[Facts]) -> None:
        tables = self._tables
        table = tables[-1]
        for number, entry in enumerate(entries, self.head + 1):
            for event in entry.events:
                if type(event) is Voided:
                    table = self.table(event.back_to)
                    continue
                if event.opens_session:
                    del tables[:-1]
                table = event.apply(table, number)
            tables.append(table)
            self.head = number
