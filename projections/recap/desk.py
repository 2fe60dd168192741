"""The GM's desk: what the log and the screen hold that still needs the GM."""

from itertools import islice

from msgspec import Struct

from greffe.domain.campaign.mending.disputes import Disputed
from greffe.projections.moments import Record
from greffe.projections.recap.brief import open_disputes
from greffe.projections.sessions.asides import Aside, Secrets
from greffe.projections.sessions.notes import Page

_LATEST = 6


class Desk(Struct, frozen=True):
    """`latest` are this session's secret notes that are for no scene."""

    passed: list[Page]
    disputes: list[Disputed]
    latest: list[Page]
    sealed_rolls: list[Aside]


def desk(record: Record, secrets: Secrets) -> Desk:
    table = record.table(record.head)
    pages = [page for page in secrets.notebook(record) if not page.revealed_in]
    tonight = [page for page in pages if page.session == table.current_session]
    return Desk(
        passed=[page for page in tonight if page.passed],
        disputes=[d for _entry, m in open_disputes(record) for d in m.entry.all(Disputed)],
        latest=[page for page in tonight if not page.passed and not page.scene][-_LATEST:][::-1],
        sealed_rolls=list(islice(secrets.latest_rolls(record), _LATEST)),
    )
