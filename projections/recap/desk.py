"""The GM's desk: what the log and the screen hold that still needs the GM."""

from itertools import islice

from msgspec import Struct

from greffe.domain.campaign.mending.disputes import Disputed
from greffe.domain.character import CharacterId
from greffe.domain.log.entry import Entry
from greffe.projections.moments import Record
from greffe.projections.recap.brief import open_disputes
from greffe.projections.sessions.asides import Aside, Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.notes import NoteView

_LATEST = 6


class Objection(Struct, frozen=True):
    """An open dispute. `roller` is whose roll it is about, if it is about one."""

    dispute: Disputed
    roller: CharacterId | None


class Desk:
    """Each panel asks for one part, and pays for no other."""

    def __init__(self, record: Record, secrets: Secrets) -> None:
        self._record = record
        self._secrets = secrets

    @property
    def passed(self) -> list[NoteView]:
        return [note for note in self._tonights_notes() if note.passed]

    @property
    def disputes(self) -> list[Objection]:
        return [_objection(self._record, entry) for _disputed, entry in open_disputes(self._record)]

    @property
    def latest(self) -> list[NoteView]:
        """This session's whispers, and its secret notes that are no part of the scenario."""
        notes = reversed(self._tonights_notes())
        return [note for note in notes if note.is_told or not (note.passed or _is_prepared(note))]

    @property
    def sealed_rolls(self) -> list[Aside]:
        return list(islice(self._secrets.latest_rolls(self._record), _LATEST))

    def _tonights_notes(self) -> list[NoteView]:
        session = self._record.table(self._record.head).current_session
        notes = self._secrets.notes_of(session, self._record)
        return [note for note in notes if not note.revealed_in]


def _is_prepared(note: NoteView) -> bool:
    """An import gives each note a place, and what else is here outlasts a move."""
    return bool(note.scene or note.place or note.markdown or note.title or note.defines)


def _objection(record: Record, entry: Entry) -> Objection:
    # Reading a whole session is slow, and only words that were changed since need it.
    if any(record.about(entry.entry)):
        entry = Episode(record, entry.session).at(entry.entry).entry
    (dispute,) = entry.all(Disputed)
    command = record.entry(dispute.entry).command
    return Objection(dispute, getattr(command, "who", None) if command.is_roll else None)
