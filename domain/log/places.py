"""The order of entries in the story, where a correction takes its entry's place."""

from collections.abc import Callable

from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Inserted

# The entry that was first typed there, whether this is before, at or after it, and a tie-break.
Place = tuple[int, int, int]
BEFORE, AT, AFTER = 0, 1, 2


class Places:
    def __init__(self, entry: Callable[[int], Entry]) -> None:
        self._entry = entry
        self._known: dict[int, Place] = {}

    def of(self, number: int) -> Place:
        """It follows a chain of amendments without recursion, since one may be long."""
        chain: list[tuple[int, int | None]] = []
        while number not in self._known:
            entry = self._entry(number)
            if follows := entry.command.follows:
                chain.append((number, AFTER))
                number = follows
            elif entry.amends is not None:
                chain.append((number, None))
                number = entry.amends
            elif isinstance(entry.rewind, Inserted):
                chain.append((number, BEFORE))
                number = entry.rewind.entry
            else:
                self._known[number] = (number, AT, 0)
        place = self._known[number]
        for later, side in reversed(chain):
            place = self._known[later] = place if side is None else (place[0], side, later)
        return place
