"""The list of sessions, with what players keep of each."""

from collections.abc import Iterator

from msgspec import Struct

from greffe.domain.campaign.mending.rewording import new_words
from greffe.domain.campaign.sessions import SessionEnded, SessionStarted, opening
from greffe.domain.dice.ledger import ChainAnchored
from greffe.projections.moments import Record
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone, dotted


class SessionRow(Struct, frozen=True):
    """`first` and `last` include the entries made between sessions that belong to this one."""

    number: int
    date: str
    title: str
    entries: int
    first: int
    last: int
    anchor: str
    seeded: bool
    fingerprint: str | None


class Sessions(Struct, frozen=True):
    rows: list[SessionRow]

    def keys(self) -> dict[str, object]:
        return {"sessions": self.rows}

    def lines(self) -> Iterator[Line]:
        for row in self.rows:
            span = _("entries {first} to {last}", first=row.first, last=row.last)
            heading = dotted(row.date, row.title, span, row.seeded and _("seeded"))
            fingerprint = row.fingerprint or _("still being played")
            yield Line(heading, Tone.HEADING, margin=str(row.number))
            yield Line(labelled(_("Dice anchor"), row.anchor), margin="")
            yield Line(labelled(_("Fingerprint"), fingerprint), margin="")
        if not self.rows:
            yield Line(_("No session yet"))


def session_row(record: Record, number: int) -> SessionRow:
    span = record.span(number)
    (first,) = record.filed(opening(number))
    (started,), (anchored,) = first.all(SessionStarted), first.all(ChainAnchored)
    entries = map(record.entry, range(span[-1], first.entry, -1))
    end = next((entry.entry for entry in entries if entry.find(SessionEnded)), None)
    return SessionRow(
        number=number,
        date=started.date,
        title=new_words(record, record.about(first.entry)).get(first.entry, started.title),
        entries=len(span),
        first=span[0],
        last=span[-1],
        anchor=anchored.anchor,
        seeded=anchored.seeded,
        fingerprint=record.fingerprint(end) if end else None,
    )
