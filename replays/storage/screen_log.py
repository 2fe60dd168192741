"""The screen's stream: reading and appending what only the GM may know."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics import proofs
from greffe.domain.campaign.proposals import Proposal
from greffe.domain.character import AnyCharacter
from greffe.domain.log.entry import NO_PREVIOUS, RULES_VERSION
from greffe.domain.log.events import Opened
from greffe.domain.log.taken_back import sequels, taken_back, voided_by
from greffe.domain.screen import folds, proposals, secrets
from greffe.domain.screen.folds import Adversary, SecretNote
from greffe.domain.screen.housekeeping import LINKS, RESTORED, Housekeeping, Receipt, receipt_for
from greffe.domain.screen.scenario import IMPORTS, OUTLINE, Imported, Outlined
from greffe.domain.screen.secrets import Backing, ScreenEntry, Secret, SecretUndone
from greffe.domain.table import AnyTable
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, newer
from greffe.replays.storage.chain import line_of
from greffe.replays.storage.codec import UNREADABLE, encode
from greffe.replays.storage.history import History, is_newer
from greffe.replays.storage.store import StoredLog

B = TypeVar("B", bound=Backing)

# More than a table has at once. Verifying meets every sealed sheet that there ever was.
_SHEETS_KEPT = 500


class _Notebook(Struct, frozen=True):
    """The entries about notes, up to the screen entry `head`, and those that whispers need."""

    head: int = 0
    entries: tuple[ScreenEntry, ...] = ()
    for_listeners: tuple[ScreenEntry, ...] = ()


class ScreenLog:
    def __init__(self, stream: StoredLog, history: History, head: int) -> None:
        self.stream = stream
        self.head = head
        self._history = history
        self._seeds: dict[int, list[secrets.SeedKept]] = {}
        self._kept: dict[int, secrets.SecretKept] = {}
        self._values: dict[int, dict[str, Opened]] = {}
        self._lifted: dict[str, tuple[AnyCharacter, AnyCharacter]] = {}
        self._only_receipts_after = head
        self._notebook = _Notebook()
        self._proposals: tuple[int, list[Proposal]] = (0, [])

    def grown(self, history: History, head: int) -> "ScreenLog":
        """The same screen once others have written, with the notes that were read so far."""
        screen = ScreenLog(self.stream, history, head)
        if head >= self.head:
            screen._notebook, screen._proposals = self._notebook, self._proposals
        return screen

    def entry(self, number: int) -> ScreenEntry:
        line = line_of(self.stream, number)
        try:
            entry = self._history.codec.secrets.decode(line)
        except UNREADABLE as error:
            raise (newer(self.stream.path) if is_newer(line) else self._damaged()) from error
        self._check(number, line)
        return entry

    def append(
        self, event: Secret, at: str, amends: int | None = None, *, continues: bool = False
    ) -> None:
        prev = NO_PREVIOUS
        if self.head:
            self._check(self.head, last := line_of(self.stream, self.head))
            prev = proofs.fingerprint(last)
        entry = ScreenEntry(
            entry=self.head + 1,
            after=self._history.head,
            at=at,
            rules=RULES_VERSION,
            prev=prev,
            amends=amends,
            continues=continues,
            event=event,
        )
        line = encode(entry)
        self._history.codec.secrets.decode(line)  # A Struct's constructor checks no type.
        self.stream.append(entry.entry, event.bookmark, line)
        self.head += 1
        if isinstance(event, secrets.SeedKept):
            self._seeds.pop(event.session, None)
        if not isinstance(event, Receipt):
            self._only_receipts_after = self.head

    def seed(self, session: int, entry: int | None = None) -> bytes:
        """The seed of a session's dice, now or at an entry. A restored campaign has a new one."""
        if session not in self._seeds:
            events = (filed.event for filed in self._filed(secrets.seed_of(session)))
            self._seeds[session] = [e for e in events if isinstance(e, secrets.SeedKept)]
        seeds = [k.seed for k in self._seeds[session] if entry is None or k.table_entry <= entry]
        if not seeds or not proofs.is_hex(seeds[-1]):
            raise self._damaged()
        return bytes.fromhex(seeds[-1])

    def kept(self, entry: int) -> secrets.SecretKept:
        if entry not in self._kept:
            self._kept[entry] = self._backing(secrets.seal_of(entry), secrets.SecretKept)
        return self._kept[entry]

    def opening(self, entry: int, seal: str) -> Opened | None:
        """What one of an entry's seals covers."""
        return self._values_under(entry).get(seal)

    def values_of(self, character: AnyCharacter) -> list[Opened]:
        """All that a character's seals cover, in the sheet's order."""
        if (sealing := character.sealing) is None:
            return []
        return [
            one for one in self._values_under(sealing.entry).values() if one.who == character.id
        ]

    def lift(self, table: AnyTable) -> AnyTable:
        """A table with every sealed sheet whole, which only the GM may see."""
        whole = {who: self._whole(one) for who, one in table.characters.items() if one.hides}
        return replace(table, characters=table.characters | whole) if whole else table

    def notes(self, session: int) -> list[SecretNote]:
        """Those that a session's story has. A whisper may have been written in an earlier one."""
        entries = self._filed(secrets.SENT)
        sendings = (e.event for e in entries if isinstance(e.event, secrets.WhisperSent))
        for written_in in {session, *(s.session for s in sendings if s.sent_in == session)}:
            entries += self._filed(secrets.notes_of(written_in))
        return [note for note in self._folded(entries) if note.occasion.session == session]

    def sessions_noted(self, after: int) -> set[int]:
        """The sessions whose notes may have changed since a screen entry."""
        last = secrets.notes_of(self._history.sessions)
        news = self._filed(secrets.notes_of(1), last, after) + self._filed(secrets.SENT, "", after)
        written_in = set()
        for event in (entry.event for entry in news):
            while isinstance(event, SecretUndone):
                event = self.entry(event.voids).event
            if isinstance(event, secrets.SecretNoted | secrets.SecretChanged | secrets.WhisperSent):
                written_in.add(event.session)
        sent = (entry.event for entry in self._filed(secrets.SENT)) if written_in else ()
        sendings = (event for event in sent if isinstance(event, secrets.WhisperSent))
        return written_in | {one.sent_in for one in sendings if one.session in written_in}

    def notebook(self) -> dict[int, SecretNote]:
        """The notes of every session, by S number and in its order."""
        entries = self._read_notebook().entries
        numbers = folds.note_numbers(entries)
        return dict(sorted({numbers[note.entry]: note for note in self._folded(entries)}.items()))

    def whispers(self) -> list[SecretNote]:
        notes = self._folded(self._read_notebook().for_listeners)
        return [note for note in notes if note.noted.listeners]

    def sealing(self, entries: range) -> Iterator[int]:
        filed = self.stream.filed(secrets.seal_of(entries.start), secrets.seal_of(entries.stop - 1))
        events = (self.entry(number).event for number in reversed(filed) if number <= self.head)
        return (event.table_entry for event in events if isinstance(event, secrets.SecretKept))

    def notes_written(self, until: int) -> int:
        """How many S numbers a screen entry leaves taken. Reads back to the last one stored."""
        uncounted = 0
        for entry in map(self.entry, range(until, 0, -1)):
            if isinstance(entry.event, secrets.SecretNoted) and entry.amends is None:
                if entry.event.number:
                    return entry.event.number + uncounted
                uncounted += 1
        return uncounted

    def note_number(self, number: int) -> int:
        """The S number of the note that a screen entry wrote or amended."""
        while amended := self.entry(number).amends:
            number = amended
        return self.notes_written(number)

    def adversaries(self, without: int | None = None, unsaid: int | None = None) -> list[Adversary]:
        """As they would be `without` one screen entry, or with one table entry `unsaid`."""
        cast = [entry for entry in folds.live(self._filed(secrets.CAST)) if entry.entry != without]
        return folds.adversaries(entry for entry in cast if self._stands(entry.event, unsaid))

    def adversary_names(self) -> set[str]:
        """Every name that a hidden adversary has or had."""
        events = (entry.event for entry in folds.live(self._filed(secrets.CAST)))
        named = (secrets.AdversaryPrepared, secrets.AdversaryRevised)
        return {sheet.name for e in events if isinstance(e, named) for sheet in e.sheets}

    def outline(self) -> tuple[Outlined, int]:
        """The one that stands, and the table entry after which it was written."""
        for entry in reversed(folds.live(self._filed(OUTLINE))):
            if isinstance(entry.event, Outlined):
                return entry.event, entry.after
        return Outlined(), 0

    def imports(self) -> dict[int, Imported]:
        """What each file last held, by screen entry, the latest last."""
        events = {entry.entry: entry.event for entry in folds.live(self._filed(IMPORTS))}
        found = {number: one for number, one in events.items() if isinstance(one, Imported)}
        updated = {one.updates for one in found.values()}
        return {number: one for number, one in found.items() if number not in updated}

    def command_of(self, last: ScreenEntry) -> list[ScreenEntry]:
        """The entries of the command that ends with this one, the last first."""
        entries = [last]
        while entries[-1].continues:
            entries.append(self.entry(entries[-1].entry - 1))
        return entries

    def housekeeping(self) -> list[ScreenEntry]:
        return self._filed(LINKS, RESTORED)

    def proposals(self) -> list[Proposal]:
        read, known = self._proposals
        if read < self._only_receipts_after:
            new = self._filed(proposals.PROPOSALS, after=read)
            if known or new:
                new += self._filed(LINKS, RESTORED, after=read)
                known = proposals.folded(known, sorted(new, key=lambda entry: entry.entry))
            self._proposals = (self.head, known)
        return known

    def receipt(self, seat: str | None, nonce: str) -> Receipt | None:
        events = (entry.event for entry in self._filed(receipt_for(seat, nonce)))
        return next((event for event in events if isinstance(event, Receipt)), None)

    def has_news(self, since: int) -> bool:
        """Whether anything but receipts was appended after an entry."""
        later = map(self.entry, range(since + 1, self._only_receipts_after + 1))
        return since > self.head or any(not isinstance(e.event, Receipt) for e in later)

    def last_live(self, since: int, *, over_notes: bool = False) -> ScreenEntry | None:
        """The last live command made wholly behind the screen, if after table entry `since`."""
        number = self.head
        while number > 0 and (entry := self.entry(number)).after >= since:
            event = entry.event
            if isinstance(event, SecretUndone):
                number = min(event.voids, number) - 1
            elif not _is_the_gms_command(event) or (
                over_notes and isinstance(event, secrets.Jotting)
            ):
                number -= 1
            else:
                return entry
        return None

    def _read_notebook(self) -> _Notebook:
        """The screen only grows, so each of these entries is read once."""
        known = self._notebook
        if known.head < self.head:
            last = secrets.notes_of(self._history.sessions)
            new = self._filed(secrets.notes_of(1), last, after=known.head)
            new += self._filed(secrets.SENT, after=known.head)
            heard = filter(folds.may_concern_listeners, new)
            self._notebook = _Notebook(
                self.head, (*known.entries, *new), (*known.for_listeners, *heard)
            )
        return self._notebook

    def _whole(self, character: AnyCharacter) -> AnyCharacter:
        known = self._lifted.get(character.id)
        if known is None or known[0] is not character:
            whole = character.lifted(one.value for one in self.values_of(character))
            known = self._lifted[character.id] = (character, whole)
        return known[1]

    def _values_under(self, entry: int) -> dict[str, Opened]:
        if entry not in self._values:
            if len(self._values) >= _SHEETS_KEPT:
                self._values.clear()
            campaign = self._history.campaign
            kept = self._backing(secrets.seal_of(entry), secrets.ValuesKept).values
            if not all(proofs.is_hex(one.salt, proofs.SALT_BYTES) for one in kept):
                raise self._damaged()
            values = (Opened.of(campaign, one.who, one.value, one.salt) for one in kept)
            self._values[entry] = {one.seal: one for one in values}
        return self._values[entry]

    def _check(self, number: int, line: bytes) -> None:
        if self.stream.vouches(number, line) is False:
            raise self._damaged()

    def _stands(self, event: Secret, unsaid: int | None) -> bool:
        if not isinstance(event, Backing):
            return True
        return event.table_entry != unsaid and not voided_by(self._history, event.table_entry)

    def _folded(self, entries: Iterable[ScreenEntry]) -> list[SecretNote]:
        return folds.notes(sorted(entries, key=lambda entry: entry.entry), self._told_in)

    def _told_in(self, number: int) -> int | None:
        """A revealing entry or its amendment, whichever stands, if either does."""
        family = [self._history.entry(number), *sequels(self._history, number)]
        gone = taken_back(self._history, family)
        alike = (e.entry for e in family if e.command.kind == family[0].command.kind)
        return next((entry for entry in alike if entry not in gone), None)

    def _filed(self, first: str, last: str = "", after: int = 0) -> list[ScreenEntry]:
        last = last or first
        numbers = self.stream.filed(first, last, after=after)
        entries = [self.entry(n) for n in numbers if n <= self.head]
        if not all(first <= entry.event.bookmark <= last for entry in entries):
            raise self._damaged()
        return entries

    def _backing(self, bookmark: str, kind: type[B]) -> B:
        for entry in self._filed(bookmark):
            if isinstance(entry.event, kind):
                return entry.event
        raise self._damaged()

    def _damaged(self) -> GreffeError:
        message = _(
            "The screen of {path} is damaged. Run verify, then go back to a backup.",
            path=self.stream.path,
        )
        return GreffeError("damaged", message)


def _is_the_gms_command(event: Secret) -> bool:
    was_passed = isinstance(event, secrets.SecretNoted) and event.passed
    return not (was_passed or isinstance(event, Backing | Housekeeping))
