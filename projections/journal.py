"""Entries one after another: the log, a replay, the sessions, and the road to a sheet's state."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.ledger import ChainAnchored
from greffe.domain.sessions import SessionEnded, SessionStarted, opening
from greffe.domain.table import AnyCharacter, AnyTable, CharacterId
from greffe.projections.asides import Aside, Asides, by_entry
from greffe.projections.cards import Meter, card_of, sheet_keys
from greffe.projections.episodes import Episode
from greffe.projections.language import _
from greffe.projections.lines import Line, Tone, indented
from greffe.projections.moments import Moment, Record
from greffe.projections.status import on_stage
from greffe.projections.telling import entry_keys, tell


class Item(Struct, frozen=True):
    """An entry as a listing shows it. A `veiled` one is a note taken back, without its text."""

    moment: Moment
    asides: Sequence[Aside] = ()
    voided_by: int | None = None
    retracted: bool = False
    veiled: bool = False

    def lines(self) -> Iterator[Line]:
        told = (
            [Line(_("A note, since taken back."), Tone.QUIET)] if self.veiled else tell(self.moment)
        )
        if self.voided_by:
            told = [replace(line, tone=Tone.QUIET) for line in told]
            told.append(Line(_("Voided by entry {entry}.", entry=self.voided_by), Tone.WARNING))
        elif self.retracted:
            told.append(Line(_("Retracted."), Tone.WARNING))
        yield from indented(told, self.moment.number)
        yield from (aside.line for aside in self.asides)

    def keys(self) -> dict[str, object]:
        keys = entry_keys(self.moment)
        keys |= {
            "voided": self.voided_by is not None,
            "voided_by": self.voided_by,
            "retracted": self.retracted,
        }
        if self.veiled:
            keys |= {"command": {"type": self.moment.entry.command.kind}, "events": []}
        if self.asides:
            keys["screen"] = [aside.keys for aside in self.asides]
        return keys

    def keys_with_sheets(self) -> dict[str, object]:
        table = self.moment.after
        return self.keys() | {"sheets": [sheet_keys(table, c) for c in on_stage(table)]}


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


def log(episode: Episode, asides: Asides) -> Iterator[Item]:
    """Every entry, with what has become of it."""
    placed = by_entry(asides(episode), episode)
    for moment in episode.moments:
        n = moment.number
        yield Item(moment, placed.get(n, ()), episode.voided.get(n), n in episode.retracted)


def replay(episode: Episode, asides: Asides) -> Iterator[Item]:
    """Every entry as it happened: a void shows only when its turn comes."""
    for item in log(episode, asides):
        yield Item(item.moment, item.asides, veiled=episode.withdrawn(item.moment))


def session_rows(record: Record) -> Iterator[SessionRow]:
    for number in range(1, record.table(record.head).session + 1):
        yield session_row(record, number)


def session_row(record: Record, number: int) -> SessionRow:
    span = record.span(number)
    (first,) = record.filed(opening(number))
    (started,), (anchored,) = first.all(SessionStarted), first.all(ChainAnchored)
    entries = map(record.entry, range(span[-1], first.entry, -1))
    end = next((entry.entry for entry in entries if entry.find(SessionEnded)), None)
    return SessionRow(
        number=number,
        date=started.date,
        title=started.title,
        entries=len(span),
        first=span[0],
        last=span[-1],
        anchor=anchored.anchor,
        seeded=anchored.seeded,
        fingerprint=record.fingerprint(end) if end else None,
    )


def road(record: Record, who: CharacterId) -> list[Moment]:
    """The live entries that moved a character's meters, since a session found them all at rest."""
    moments: list[Moment] = []
    for session in range(record.sessions, 0, -1):
        episode = Episode(record, session)
        moments[:0] = (moment for moment in episode.live if _moves(moment, who))
        table = next((m.after for m in episode.moments if m.entry.find(SessionStarted)), None)
        if table is None or (character := table.characters.get(who)) is None:
            break
        if _meters(table, character) == _meters(table, table.newcomer(who, character.sheet)):
            break
    return moments


def road_lines(moments: Iterable[Moment], who: CharacterId) -> Iterator[Line]:
    for moment in moments:
        first, *rest = tell(moment)
        own = [line for line in rest if line.who == who and line.tone is not Tone.QUIET]
        yield from indented([first, *own], moment.number)


def _moves(moment: Moment, who: CharacterId) -> bool:
    before, after = moment.before.characters.get(who), moment.after.characters.get(who)
    if before is None or after is None or before is after:
        return False
    return _meters(moment.before, before) != _meters(moment.after, after)


def _meters(table: AnyTable, character: AnyCharacter) -> tuple[Meter, ...]:
    return card_of(table, character).meters
