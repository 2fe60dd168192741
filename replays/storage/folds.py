"""Finding the table after any entry, with as little folding as will do."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from greffe.domain.log.entry import Entry
from greffe.domain.log.timeline import Facts, OutOfReach, Timeline
from greffe.domain.table import AnyTable

Start = tuple[int, AnyTable]

_TIMELINES_KEPT = 4
# Folding this many entries takes about as long as reading a snapshot.
_NEAR = 128


class Folds:
    """Keeps a few timelines going, and starts others from a snapshot or from where one passed."""

    def __init__(
        self,
        empty: AnyTable,
        pages: Callable[[range], Iterable[Iterable[Facts]]],
        snapshot: Callable[[int], Start | None],
    ) -> None:
        self._pages = pages
        self._snapshot = snapshot
        self._timelines: deque[Timeline] = deque(maxlen=_TIMELINES_KEPT)
        self._passed = {0: empty}

    @property
    def folded(self) -> int:
        """The last entry that the latest fold took in."""
        return self._timelines[0].head

    def table(self, number: int) -> AnyTable:
        for timeline in self._timelines:
            if timeline.holds(number):
                return timeline.table(number)
        reach = number
        while True:
            timeline = self._timeline_towards(number, reach)
            first, was_going = timeline.first, timeline.head > timeline.first
            try:
                self._advance(timeline, number)
            except OutOfReach as void:
                # A void goes back beyond where this timeline started, so start further back.
                if not 0 <= void.number < first:
                    raise
                self._timelines.remove(timeline)
                if not was_going:  # Else a snapshot may have been taken since, past the void.
                    reach = void.number
            else:
                return timeline.table(number)

    def offer(self, entry: Entry) -> None:
        """Fold an entry that is decoded anyway, if a timeline is ready for it."""
        for timeline in self._timelines:
            if timeline.head == entry.entry - 1:
                with suppress(OutOfReach):
                    timeline.advance((entry,))
                return

    def _advance(self, timeline: Timeline, number: int) -> None:
        for page in self._pages(range(timeline.head + 1, number + 1)):
            timeline.advance(page)
            if timeline.head < number:
                self._passed[timeline.head] = timeline.table(timeline.head)

    def _timeline_towards(self, number: int, reach: int) -> Timeline:
        """The one with the least left to fold, of those that start no later than `reach`."""
        behind = [t for t in self._timelines if t.head < number and t.first <= reach]
        best = max(behind, key=lambda timeline: timeline.head, default=None)
        if best is None or number - best.head > _NEAR:
            passed = max(head for head in self._passed if head <= reach)
            starts = [(passed, self._passed[passed]), self._snapshot(reach)]
            head, table = max(filter(None, starts), key=lambda start: start[0])
            if best is None or head > best.head:
                best = Timeline(head, table)
        with suppress(ValueError):
            self._timelines.remove(best)
        self._timelines.appendleft(best)
        return best
