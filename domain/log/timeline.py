"""Folding entries into tables. It applies recorded facts, and never decides."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec.structs import replace

from greffe.domain.log.entry import Step
from greffe.domain.log.events import Event, Rewind
from greffe.domain.log.steps import events_of
from greffe.domain.table import AnyTable


class Facts(Protocol):
    """The part of an entry that a fold needs."""

    @property
    def events(self) -> Sequence[Event]: ...

    @property
    def again(self) -> Sequence[Step]: ...

    @property
    def is_missing(self) -> bool: ...


class OutOfReach(LookupError):
    def __init__(self, number: int) -> None:
        self.number = number


class Timeline:
    """The table after each entry of the current session, since this timeline was taken up.

    A correction goes back to one of them. One that rests on a withheld entry is `unsure`.
    """

    def __init__(self, head: int, table: AnyTable) -> None:
        self.head = head
        self._tables = [table]
        self._entries: dict[int, Facts] = {}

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
            events = entry.events
            self._entries[number] = entry
            if events and isinstance(first := events[0], Rewind):
                table = self.table(first.back_to)
            if entry.again or entry.is_missing or table.unsure:
                table = self._by_steps(table, entry)
            else:
                for event in events:
                    if event.opens_session:
                        del tables[:-1]
                        self._entries = {number: entry}
                    table = event.apply(table, number)
            tables.append(table)
            self.head = number

    def _by_steps(self, table: AnyTable, entry: Facts) -> AnyTable:
        if table.unsure:
            return table
        if entry.is_missing or any(self._entries[step.entry].is_missing for step in entry.again):
            return replace(table, unsure=True)
        for step in entry.again:
            for event in events_of(step, self._entries[step.entry].events):
                table = event.apply(table, step.entry)
        return table
