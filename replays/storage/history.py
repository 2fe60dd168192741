"""The history of a table: its entries, and the state after any one of them.

It folds recorded facts. It never rolls or decides, and it cannot reach the screen.
Every entry that it hands out has the hash that the log keeps of it, so damage stops here.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from itertools import chain, pairwise
from typing import Any

from msgspec.structs import replace

from greffe.domain.basics import proofs
from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.characters import CampaignFounded
from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.campaign.sessions import opening
from greffe.domain.dice.ledger import Ledger
from greffe.domain.log.entry import FORMAT, NO_PREVIOUS, RULES_VERSION, Entry, footing
from greffe.domain.log.events import STRUCK, Struck, about, happenings
from greffe.domain.log.steps import last_recorded, played, table_before
from greffe.domain.log.timeline import Facts
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment, Steps
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, newer
from greffe.replays.storage.chain import Log, fingerprint_in, follows, line_of
from greffe.replays.storage.codec import UNREADABLE, Codec, preamble
from greffe.replays.storage.folds import Folds, Start
from greffe.replays.storage.snapshots import Snapshot, Snapshots

__all__ = ["History", "is_newer", "line_of"]

_UNFOLDABLE = (*UNREADABLE, LookupError, Refusal)
# A correction reads each later entry of its session several times. This many are kept decoded.
_ENTRIES_KEPT = 5_000


class History:
    """Entries up to `head`. The log only grows, so what others append meanwhile changes nothing."""

    def __init__(
        self, log: Log, codec: Codec, head: int, snapshots: Snapshots | None = None
    ) -> None:
        self.log = log
        self.codec = codec
        self.game = codec.game
        self.head = head
        self._snapshots = snapshots
        self._folds = Folds(codec.game.table(), self._facts, self._saved_table)
        self._ledger = self._ledger_before = (0, Ledger())
        self._entries: dict[int, Entry] = {}
        self._about: dict[int, list[int]] = {}
        self._struck: tuple[int, dict[int, int]] = (0, {})
        self._found: dict[str, tuple[int, list[tuple[int, str]]]] = {}
        self._touched: tuple[int, range, set[str]] = (0, range(0), set())
        self._trail = self._last_appended = (0, NO_PREVIOUS)

    def lines(self, numbers: range) -> Iterator[bytes]:
        return chain.from_iterable(self.log.pages(numbers))

    def chained_pages(self, numbers: range) -> Iterator[list[bytes]]:
        """Pages of stored lines, each known to be sound before it is yielded."""
        for last, page, vouched in self._checked_pages(numbers):
            if not vouched:
                self._check_plausible(page[-1], last)
            yield page

    def fingerprint(self, number: int) -> str:
        if number == self._last_appended[0]:
            return self._last_appended[1]
        return fingerprint_in(self.log, line_of(self.log, number)) if number else NO_PREVIOUS

    def entry(self, number: int) -> Entry:
        if number <= self.head and (entry := self._entries.get(number)):
            return entry
        return self.read_anew(number)

    def read_anew(self, number: int) -> Entry:
        self.require(number)
        ((line,),) = self.chained_pages(range(number, number + 1))
        return self._keep(self.decoded(line, number))

    def _keep(self, entry: Entry) -> Entry:
        if len(self._entries) >= _ENTRIES_KEPT:
            self._entries.clear()
        self._entries[entry.entry] = entry
        return entry

    def require(self, number: int) -> None:
        if not 1 <= number <= self.head:
            raise Refusal(Why.NO_SUCH_ENTRY, entry=number, last=self.head)

    def filed(self, first: str, last: str = "") -> list[Entry]:
        return list(self.each_filed(first, last or first))

    def each_filed(self, first: str, last: str) -> Iterator[Entry]:
        """One at a time, for bookmarks that span the campaign."""
        for entry in (self.entry(n) for n in self.log.filed(first, last) if n <= self.head):
            if not any(first <= (event.bookmark or "") <= last for event in entry.events):
                raise self.damaged(entry.entry)
            yield entry

    def open_disputes(self) -> list[Entry]:
        """Those that no verdict has followed. The others are not decoded."""
        ruled = {key: n for n, key in self._search("verdicts")}
        return [self.entry(n) for n, key in self._search("disputes") if n > ruled.get(key, 0)]

    def amended_into_fixes(self, entries: range) -> list[Entry]:
        """The amendments whose command puts one of these entries right.

        Each is filed under the entry that it replaces, so only a search finds it.
        """
        later = (self.entry(n) for n, _key in self._search("amended_fixes") if n > entries.start)
        return [entry for entry in later if (fix := entry.find(Fixing)) and fix.entry in entries]

    def retitlings(self) -> list[Entry]:
        return [self.entry(n) for n, _key in self._search("retitlings")]

    def _search(self, name: str) -> list[tuple[int, str]]:
        head, found = self._found.get(name, (0, []))
        if head != self.head:
            found = [(n, key) for n, key in self.log.search(name) if n <= self.head]
            self._found[name] = (self.head, found)
        return found

    def about(self, number: int) -> Iterator[Entry]:
        head, numbers, bookmarks = self._touched
        if head == self.head and number in numbers and about(number) not in bookmarks:
            return iter(())
        return (self.entry(n) for n in self._numbers_about(number) if n <= self.head)

    def _numbers_about(self, number: int) -> Iterator[int]:
        """What was found once stays true, and often answers without another look at the index."""
        yield from (known := self._about.get(number, []))
        if found := self.log.filed(about(number), about(number)):
            self._about[number] = found
        yield from found[len(known) :]

    def struck(self) -> Mapping[int, int]:
        if self._struck[0] != self.head:
            strikes = ((e.entry, strike) for e in self.filed(STRUCK) for strike in e.all(Struck))
            self._struck = (self.head, {n: by for by, strike in strikes for n in strike.entries})
        return self._struck[1]

    def next_trail(self) -> str:
        """The trail of the entry to come. Version 1 stored none, so that takes the whole log."""
        known, trail = self._trail
        if known < self.head:
            last = self.head
            while last > known + 1 and self.entry(last).is_withheld:
                last -= 1
            if stored := self.entry(last).trail:
                known, trail = last - 1, stored
            numbers = range(known + 1, self.head + 1)
            for n, line in enumerate(chain.from_iterable(self.chained_pages(numbers)), known + 1):
                trail = _trail_after(trail, self.decoded(line, n), fingerprint_in(self.log, line))
            self._trail = (self.head, trail)
        return trail

    @cached_property
    def campaign(self) -> str:
        """The campaign's id."""
        if (founded := self.entry(1).find(CampaignFounded)) is None:
            raise self.damaged(1)
        return founded.campaign

    @property
    def now(self) -> AnyTable:
        return self.table(self.head)

    @property
    def sessions(self) -> int:
        return self.now.current_session

    def span(self, session: int) -> range:
        start = 1 if session == 1 else self._opening(session)
        return range(start, self._opening(session + 1))

    def session_start(self, number: int) -> int:
        """The first entry of the session that holds an entry. It reads no entry, sound or not."""
        starts = self.log.filed(opening(1), opening(number))
        return max((start for start in starts if start <= number), default=1)

    def until(self, head: int) -> "History":
        return History(self.log, self.codec, head, self._snapshots)

    def grown(self, head: int, snapshots: Snapshots) -> "History":
        """The same log once it is longer, with all that was folded so far."""
        history = copy(self)
        history.head, history._snapshots = head, snapshots
        return history

    def table(self, number: int) -> AnyTable:
        try:
            return self._folds.table(number)
        except _UNFOLDABLE as error:
            raise self._unreadable(min(self._folds.folded + 1, self.head)) from error

    def ledger(self, number: int) -> Ledger:
        """Where the dice stood after an entry."""
        if self._ledger_before[0] == number:  # An entry is often read back as soon as it is made.
            return self._ledger_before[1]
        if self._ledger[0] != number:
            known = [(0, Ledger()), self._ledger]
            if session := self.table(number).session:
                known.append((self._opening(session) - 1, Ledger()))
            if snapshot := self._snapshot(number):
                known.append((snapshot.entry, snapshot.ledger))
            start, ledger = max((k for k in known if k[0] <= number), key=lambda k: k[0])
            numbers = range(start + 1, number + 1)
            for n, line in enumerate(chain.from_iterable(self._to_fold(numbers)), numbers.start):
                try:
                    ledger = ledger.after(self._facts_of(line).events)
                except UNREADABLE as error:
                    raise self._unreadable(n) from error
            self._ledger = (number, ledger)
        return self._ledger[1]

    def moment(self, number: int) -> Moment:
        self.require(number)
        return next(self.moments(range(number, number + 1)))

    def moments(self, numbers: range) -> Iterator[Moment]:
        # Whoever reads entries asks what became of each. For most, this one query answers.
        in_use = self.log.in_use(about(numbers.start), about(numbers.stop - 1))
        self._touched = (self.head, numbers, in_use)
        ledger = self.ledger(numbers.start - 1)
        lines = chain.from_iterable(self.chained_pages(numbers))
        for number, line in zip(numbers, lines, strict=True):
            entry = self._keep(self.decoded(line, number))
            before = self.table(footing(entry))
            self._offer(entry)
            moment = Moment(
                entry, before, self.table(number), ledger, fingerprint_in(self.log, line)
            )
            yield self.with_steps(moment)
            ledger = ledger.after(entry.events)
        self._ledger = (numbers.stop - 1, ledger)

    def with_steps(self, moment: Moment) -> Moment:
        """A correction's moment, with a moment for each entry that it decided again."""
        if not moment.entry.again or moment.after.unsure:
            return moment
        before = table_before(self, moment.entry)
        return replace(moment, before=before, steps=Steps(lambda: self._steps(moment)))

    def _steps(self, moment: Moment) -> Iterator[Moment]:
        first = min(step.entry for step in moment.entry.again)
        earlier = last_recorded(self, first - 1, moment.number - 1)
        for step in played(self, moment.entry):
            entry = step.entry
            was = earlier.get(entry.entry, entry.events)
            is_changed = happenings(was) != happenings(entry.events)
            yield Moment(
                entry,
                step.before,
                step.after,
                moment.ledger,
                moment.fingerprint,
                is_changed=is_changed,
            )

    def extend(self, entry: Entry, fingerprint: str) -> None:
        """Take in the log's next entry, already decoded."""
        if self._trail[0] == self.head:
            self._trail = (self.head + 1, _trail_after(self._trail[1], entry, fingerprint))
        if self._struck[0] == self.head and not entry.find(Struck):
            self._struck = (self.head + 1, self._struck[1])
        self._ledger_before = (self.head, ledger := self.ledger(self.head))
        self._ledger = (self.head + 1, ledger.after(entry.events))
        self.head += 1
        self._last_appended = (self.head, fingerprint)
        self._offer(self._keep(entry))

    def save_snapshots(self, after: Entry | None = None) -> None:
        """Bring the snapshots up to date, under the write lock, once an entry is appended."""
        if self._snapshots:
            void = after and after.rewind
            self._snapshots.catch_up(self.head, self._take, void.back_to if void else None)

    def _take(self, number: int) -> Snapshot[Any]:
        return Snapshot(number, self.table(number), self.ledger(number))

    def _opening(self, session: int) -> int:
        """The number of a session's first entry, or the one to come if it has not begun."""
        key = opening(session)
        return min([*self.log.filed(key, key), self.head + 1])

    def _snapshot(self, number: int) -> Snapshot[Any] | None:
        return self._snapshots.nearest(number) if self._snapshots else None

    def _saved_table(self, number: int) -> Start | None:
        snapshot = self._snapshot(number)
        return (snapshot.entry, snapshot.table) if snapshot else None

    def _facts(self, numbers: range) -> Iterator[Iterator[Facts]]:
        decode = self._facts_of if self.log.withholds else self.codec.facts.decode
        return (map(decode, page) for page in self._to_fold(numbers))

    def _facts_of(self, line: bytes) -> Facts:
        return self._withheld(line) or self.codec.facts.decode(line)

    def _withheld(self, line: bytes) -> Entry | None:
        return self.codec.withheld(line) if self.log.withholds else None

    def _to_fold(self, numbers: range) -> Iterator[list[bytes]]:
        """A fold from a snapshot is short, and may become the next one, so its lines are checked.

        Without snapshots, the log is being verified or already was.
        """
        if self._snapshots is None:
            return self.log.pages(numbers)
        return (page for _last, page, _vouched in self._checked_pages(numbers))

    def _checked_pages(self, numbers: range) -> Iterator[tuple[int, list[bytes], bool]]:
        """Each page, with the number of its last line and whether any hash vouches for that."""
        last = numbers.start - 1
        for page in filter(None, self.log.pages(numbers)):
            pairs = () if self.log.withholds else pairwise(page)
            for number, (line, following) in enumerate(pairs, last + 1):
                if not follows(following, line):
                    raise self.damaged(number)
            last += len(page)
            if (vouched := self.log.vouches(last, page[-1])) is False:
                raise self.damaged(last)
            yield last, page, bool(vouched)

    def _check_plausible(self, line: bytes, number: int) -> None:
        """All that can be asked of a last line whose hash was not kept, short of deciding it."""
        entry = self.decoded(line, number)
        cast = {*self.table(footing(entry)).characters, *self.table(number).characters}
        named = (getattr(event, "who", None) for event in entry.events)
        strangers = any(isinstance(who, str) and who not in cast for who in named)
        if strangers or entry.prev != self.fingerprint(number - 1):
            raise self.damaged(number)

    def _offer(self, entry: Entry) -> None:
        try:
            self._folds.offer(entry)
        except _UNFOLDABLE as error:
            raise self._unreadable(entry.entry) from error

    def decoded(self, line: bytes, number: int) -> Entry:
        try:
            entry = self._withheld(line) or self.codec.entries.decode(line)
        except UNREADABLE as error:
            raise self._unreadable(number) from error
        if entry.entry != number or not 0 <= footing(entry) < number:
            raise self._unreadable(number)
        return entry

    def _unreadable(self, number: int) -> GreffeError:
        if is_newer(line_of(self.log, number)):
            return newer(self.log.path, number)
        return self.damaged(number)

    def damaged(self, number: int) -> GreffeError:
        message = _(
            "Entry {entry} of {path} is damaged. Run verify, then go back to a backup.",
            entry=number,
            path=self.log.path,
        )
        return GreffeError("damaged", message)


def is_newer(line: bytes) -> bool:
    try:
        start = preamble(line)
    except UNREADABLE:
        return False
    return (start.format or FORMAT) > FORMAT or start.rules > RULES_VERSION


def _trail_after(trail: str, entry: Entry, fingerprint: str) -> str:
    back_to = entry.rewind.back_to if entry.rewind else 0
    return proofs.trail(trail, fingerprint, entry.amends or 0, back_to, entry.command.kind)
