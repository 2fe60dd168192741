"""The GM's desk: what the log and the screen hold that still needs the GM."""

from msgspec import Struct

from greffe.projections.moments import Record
from greffe.projections.recap.brief import Reminder, open_disputes
from greffe.projections.sessions.asides import Aside, AsideKind, Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.notes import Page

_LATEST = 6


class Desk(Struct, frozen=True):
    """`latest` are this session's secret notes that are for no scene."""

    passed: list[Page]
    disputes: list[Reminder]
    latest: list[Page]
    sealed_rolls: list[Aside]


def desk(record: Record, secrets: Secrets) -> Desk:
    table = record.table(record.head)
    pages = [page for page in secrets.notebook(record) if not page.revealed_in]
    tonight = [page for page in pages if page.session == table.current_session]
    asides = secrets.of(Episode(record, record.sessions))
    return Desk(
        passed=[page for page in tonight if page.passed],
        disputes=list(open_disputes(record)),
        latest=[page for page in tonight if not page.passed and not page.scene][-_LATEST:][::-1],
        sealed_rolls=[aside for aside in asides if aside.kind is AsideKind.ROLL][-_LATEST:][::-1],
    )
