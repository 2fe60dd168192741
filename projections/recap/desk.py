"""The GM's desk: what the log and the screen hold that still needs the GM."""

from itertools import islice

from msgspec import Struct

from greffe.domain.campaign.mending.disputes import Disputed
from greffe.domain.log.entry import Entry
from greffe.domain.table import CharacterId
from greffe.projections.moments import Record
from greffe.projections.recap.brief import open_disputes
from greffe.projections.sessions.asides import Aside, Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.notes import Page

_LATEST = 6


class Objection(Struct, frozen=True):
    """An open dispute. `roller` is whose roll it is about, if it is about one."""

    dispute: Disputed
    roller: CharacterId | None


class Desk(Struct, frozen=True):
    """`latest` are this session's secret notes that are for no scene."""

    passed: list[Page]
    disputes: list[Objection]
    latest: list[Page]
    sealed_rolls: list[Aside]


def desk(record: Record, secrets: Secrets) -> Desk:
    table = record.table(record.head)
    pages = [page for page in secrets.notebook(record) if not page.revealed_in]
    tonight = [page for page in pages if page.session == table.current_session]
    return Desk(
        passed=[page for page in tonight if page.passed],
        disputes=[_objection(record, entry) for _disputed, entry in open_disputes(record)],
        latest=[page for page in tonight if not page.passed and not page.scene][-_LATEST:][::-1],
        sealed_rolls=list(islice(secrets.latest_rolls(record), _LATEST)),
    )


def _objection(record: Record, entry: Entry) -> Objection:
    # Reading a whole session is slow, and only words that were changed since need it.
    if any(record.about(entry.entry)):
        entry = Episode(record, entry.session).at(entry.entry).entry
    (dispute,) = entry.all(Disputed)
    command = record.entry(dispute.entry).command
    return Objection(dispute, getattr(command, "who", None) if command.is_roll else None)
