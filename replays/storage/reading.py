"""A history with words in place of its references. Projections are given nothing else."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy

from msgspec.structs import replace

from greffe.domain.campaign.mending.withholding import standing_for
from greffe.domain.log import prose
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Reference, Struck
from greffe.domain.table import AnyTable
from greffe.projections.moments import BLANK, Moment
from greffe.replays.storage.history import History

# Past this many values, what was worked out is forgotten, lest a long export keep every table.
_REMEMBERED = 20_000
_ENTRIES_KEPT = _MOMENTS_KEPT = 2_500
# Looking through more new entries than this for a correction would cost more than starting again.
_FOLLOWED = 16


class Reading:
    """Each text as the players now get it or, for the GM's own record, `as_written`."""

    def __init__(self, history: History, *, as_written: bool = False) -> None:
        self.history = history
        self.as_written = as_written
        self._lifted: Callable[[AnyTable], AnyTable] | None = None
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
        if (kept := self._words.latest) and kept[0].number <= number <= kept[-1].number:
            return kept[number - kept[0].number].entry
        return self._entry(self.history.entry(number))

    def about(self, number: int) -> Iterator[Entry]:
        return map(self._entry, self.history.about(number))

    def filed(self, first: str, last: str = "") -> list[Entry]:
        return list(map(self._entry, self.history.filed(first, last)))

    def open_disputes(self) -> list[Entry]:
        return list(map(self._entry, self.history.open_disputes()))

    def retitlings(self) -> list[Entry]:
        return list(map(self._entry, self.history.retitlings()))

    def amended_into_fixes(self, entries: range) -> list[Entry]:
        return list(map(self._entry, self.history.amended_into_fixes(entries)))

    def table(self, number: int) -> AnyTable:
        return self.of_table(self.history.table(number))

    def moment(self, number: int) -> Moment:
        return self.of_moment(self.history.moment(number))

    def moments(self, numbers: range) -> Iterator[Moment]:
        """The open session's are kept, since the feed reads them all after each correction."""
        words = self._words
        if self._lifted or numbers.stop != words.head + 1 or not 0 < len(numbers) <= _MOMENTS_KEPT:
            return map(self.of_moment, self.history.moments(numbers))
        kept = words.latest
        if not kept or not kept[0].number <= numbers.start <= kept[-1].number + 1:
            kept = []
        if unread := range(kept[-1].number + 1 if kept else numbers.start, numbers.stop):
            kept = [*kept, *map(self.of_moment, self.history.moments(unread))][-_MOMENTS_KEPT:]
        words.latest = kept if kept[0].entry.session == kept[-1].entry.session else []
        return iter(kept[-len(numbers) :])

    def of_newest(self, moment: Moment) -> Moment:
        """That of the entry just recorded. The feed asks for it next, and need not read it back."""
        worded, kept = self.of_moment(moment), self._words.latest
        last = kept[-1].entry if kept else None
        if last and (last.entry + 1, last.session) == (moment.number, moment.entry.session):
            self._words.latest = [*kept, worded][-_MOMENTS_KEPT:]
        return worded

    def of_table(self, table: AnyTable) -> AnyTable:
        worded = self._words.rewriter.over(table)
        return self._lifted(worded) if self._lifted else worded

    def of_moment(self, moment: Moment) -> Moment:
        return replace(
            moment,
            entry=self._words.put_in(moment.entry),
            before=self.of_table(moment.before),
            after=self.of_table(moment.after),
            steps=moment.steps_through(self.of_moment),
        )

    def _entry(self, entry: Entry) -> Entry:
        return self._words.entry(entry)


class _Words:
    """What each reference reads as, which holds until a correction changes one."""

    def __init__(self, history: History, as_written: bool) -> None:
        self._history = history
        self._as_written = as_written
        self._seen = (history.head, history.fingerprint(history.head))
        self._known: dict[str, str] = {}
        self._knows_all = True
        self._rewriter = prose.Rewriter(self.of)
        self._entries: dict[int, tuple[Entry, Entry]] = {}
        self.latest: list[Moment] = []

    @property
    def head(self) -> int:
        return self._seen[0]

    @property
    def rewriter(self) -> prose.Rewriter:
        if len(self._rewriter) > _REMEMBERED:
            self._rewriter = prose.Rewriter(self.of)
        if len(self._known) > _REMEMBERED:
            self._known, self._knows_all = {}, False
        return self._rewriter

    def follow(self, history: History) -> bool:
        """Go on with a history, unless that might change what is known."""
        head, fingerprint = self._seen
        if history is self._history and history.head == head:
            return True
        if history.log is not self._history.log or not 0 <= history.head - head <= _FOLLOWED:
            return False
        if history is not self._history and history.fingerprint(head) != fingerprint:
            return False
        added = map(history.entry, range(head + 1, history.head + 1))
        corrects = any(entry.find(Reference) or entry.find(Struck) for entry in added)
        if corrects and not self._hold_in(history):
            return False
        self._history, self._seen = history, (history.head, history.fingerprint(history.head))
        return True

    def _hold_in(self, history: History) -> bool:
        """Whether every text that was given out still reads the same."""
        anew = _Words(history, self._as_written)
        return self._knows_all and all(anew.of("", k) == text for k, text in self._known.items())

    def entry(self, stored: Entry) -> Entry:
        """The live pages ask for the same entries after each new one."""
        known = self._entries.get(stored.entry)
        if known is None or known[0] is not stored:
            if len(self._entries) >= _ENTRIES_KEPT:
                self._entries.clear()
            known = self._entries[stored.entry] = (stored, self.put_in(stored))
        return known[1]

    def put_in(self, entry: Entry) -> Entry:
        self._meet(entry)
        over = prose.Rewriter(self.of).over
        return replace(
            entry,
            command=over(entry.command),
            events=over(entry.events),
            again=tuple([over(step) if step.events else step for step in entry.again]),
            prose=(),
        )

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
