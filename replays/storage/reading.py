"""A history with words in place of its references. Projections are given nothing else."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy

from msgspec.structs import replace

from greffe.domain.campaign.mending.withholding import standing_for
from greffe.domain.log import prose
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Event, Reference, Struck
from greffe.domain.table import AnyTable
from greffe.projections.moments import BLANK, Moment
from greffe.replays.storage.history import History

# Past this many values, what was worked out is forgotten, lest a long export keep every table.
_REMEMBERED = 20_000
_ENTRIES_KEPT = 512
# Looking through more new entries than this for a correction would cost more than starting again.
_FOLLOWED = 16


class Reading:
    """Each text as the players now get it or, for the GM's own record, `as_written`."""

    def __init__(self, history: History, *, as_written: bool = False) -> None:
        self.history = history
        self.as_written = as_written
        self._lifted: Callable[[AnyTable], AnyTable] = lambda table: table
        self._words = _Words(history, as_written)

    def following(self, history: History) -> "Reading":
        """The same reading of a history that may have moved since."""
        self.history = history
        if not self._words.follow(history):
            self._words = _Words(history, self.as_written)
        return self

    def lifting(self, lift: Callable[[AnyTable], AnyTable]) -> "Reading":
        """The same reading, with each table as `lift` shows it."""
        reading = copy(self)
        reading._lifted = lift
        return reading

    @property
    def head(self) -> int:
        return self.history.head

    @property
    def now(self) -> AnyTable:
        return self.table(self.head)

    @property
    def sessions(self) -> int:
        return self.history.sessions

    def span(self, session: int) -> range:
        return self.history.span(session)

    def fingerprint(self, number: int) -> str:
        return self.history.fingerprint(number)

    def struck(self) -> Mapping[int, int]:
        return self.history.struck()

    def text(self, stored: str) -> str:
        return self._words.of("", stored)

    def entry(self, number: int) -> Entry:
        return self._entry(self.history.entry(number))

    def about(self, number: int) -> Iterator[Entry]:
        return map(self._entry, self.history.about(number))

    def filed(self, first: str, last: str = "") -> list[Entry]:
        return list(map(self._entry, self.history.filed(first, last)))

    def holding(self, *kinds: type[Event]) -> list[Entry]:
        return list(map(self._entry, self.history.holding(*kinds)))

    def amended_into_fixes(self, entries: range) -> list[Entry]:
        return list(map(self._entry, self.history.amended_into_fixes(entries)))

    def table(self, number: int) -> AnyTable:
        return self.of_table(self.history.table(number))

    def moment(self, number: int) -> Moment:
        return self.of_moment(self.history.moment(number))

    def moments(self, numbers: range) -> Iterator[Moment]:
        return map(self.of_moment, self.history.moments(numbers))

    def of_table(self, table: AnyTable) -> AnyTable:
        return self._lifted(self._words.rewriter.over(table))

    def of_moment(self, moment: Moment) -> Moment:
        return replace(
            moment,
            entry=self._entry(moment.entry),
            before=self.of_table(moment.before),
            after=self.of_table(moment.after),
            steps=moment.steps_through(self.of_moment),
        )

    def _entry(self, entry: Entry) -> Entry:
        return self._words.put_in(entry)


class _Words:
    """What each reference reads as, which holds until the next correction."""

    def __init__(self, history: History, as_written: bool) -> None:
        self._history = history
        self._as_written = as_written
        self._seen = (history.head, history.fingerprint(history.head))
        self._known: dict[str, str] = {}
        self._rewriter = prose.Rewriter(self.of)
        self._entries: dict[int, tuple[Entry, Entry]] = {}

    @property
    def rewriter(self) -> prose.Rewriter:
        if len(self._rewriter) > _REMEMBERED:
            self._known, self._rewriter = {}, prose.Rewriter(self.of)
        return self._rewriter

    def follow(self, history: History) -> bool:
        """Go on with a history, unless that might change what is known."""
        head, fingerprint = self._seen
        if history is self._history and history.head == head:
            return True
        if not 0 <= history.head - head <= _FOLLOWED or history.fingerprint(head) != fingerprint:
            return False
        added = map(history.entry, range(head + 1, history.head + 1))
        if any(entry.find(Reference) or entry.find(Struck) for entry in added):
            return False
        self._history, self._seen = history, (history.head, history.fingerprint(history.head))
        return True

    def put_in(self, entry: Entry) -> Entry:
        """The live pages ask for the same entries after each new one."""
        if (known := self._entries.get(entry.entry)) and known[0] is entry:
            return known[1]
        self._meet(entry)
        over = prose.Rewriter(self.of).over
        worded = replace(
            entry,
            command=over(entry.command),
            events=over(entry.events),
            again=tuple([over(step) if step.events else step for step in entry.again]),
            prose=(),
        )
        if len(self._entries) >= _ENTRIES_KEPT:
            self._entries.clear()
        self._entries[entry.entry] = (entry, worded)
        return worded

    def _meet(self, entry: Entry) -> None:
        """Work out an entry's own texts while it is at hand."""
        for reference, text in entry.texts.items():
            if reference not in self._known:
                self._known[reference] = self._shown(entry, reference, text)

    def of(self, _field: str, stored: str) -> str:
        if (known := self._known.get(stored)) is not None:
            return known
        if not 0 < (number := prose.owner_of(stored) or 0) <= self._history.head:
            return stored
        owner = self._history.entry(number)
        if stored not in prose.texts_in(owner.command) and not owner.is_withheld:
            return stored  # An older text, which only looks like a reference.
        if (text := owner.texts.get(stored)) is None and not self._history.log.withholds:
            raise self._history.damaged(number)
        shown = self._known[stored] = self._shown(owner, stored, text or BLANK)
        return shown

    def _shown(self, owner: Entry, reference: str, text: str) -> str:
        standing = reference if self._as_written else standing_for(self._history, owner, reference)
        if standing == reference:
            return text
        return self.of("", standing) if standing else BLANK
