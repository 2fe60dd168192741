"""An episode: one session's entries, and what has become of each since."""

from collections.abc import Iterator

from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.corrections import Undo
from greffe.domain.campaign.notes import Noted, afterword
from greffe.domain.campaign.scenes import SceneStarted
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Voided, about
from greffe.domain.log.taken_back import retracted, sequels, taken_back, voids
from greffe.domain.table import AnyTable
from greffe.projections.describe.rolls import roll_of
from greffe.projections.episodes.veil import veiled
from greffe.projections.models.moments import Moment, Record
from greffe.projections.models.rolls import RollView


class Episode:
    """What was taken back is veiled, unless the record is asked for `verbatim`."""

    def __init__(self, record: Record, session: int, *, verbatim: bool = False) -> None:
        if not 1 <= session <= record.sessions:
            last = record.table(record.head).session
            raise Refusal(Why.NO_SUCH_SESSION, session=session, last=last)
        self.record = record
        self.session = session
        self.span = record.span(session)
        moments = list(record.moments(self.span))
        # Corrections stop at a session's start, so the episode holds all of its own voids.
        self.voided = voids(moment.entry for moment in moments)
        self.touching = record.filed(about(self.span[0]), about(self.span[-1]))
        self.retracted = retracted(record, self.touching)
        self.taken_back = taken_back(record, (*(m.entry for m in moments), *self._later()))
        self.verbatim = verbatim
        self.moments = moments if verbatim else veiled(moments, self.taken_back)

    @property
    def table(self) -> AnyTable:
        """The table as it stood when the next session began."""
        return self.moments[-1].after

    @cached_property
    def live(self) -> list[Moment]:
        return list(filter(self.stands, self.moments))

    def stands(self, moment: Moment) -> bool:
        """Whether an entry is part of what happened, as neither an undo nor one taken back is."""
        return moment.number not in self.taken_back and not isinstance(moment.entry.command, Undo)

    def at(self, number: int) -> Moment:
        """Any entry's moment, at no cost for one of this session."""
        if number in self.span:
            return self.moments[number - self.span.start]
        return self.record.moment(number)

    @cached_property
    def rolls(self) -> dict[int, RollView]:
        return {moment.number: roll for moment in self.moments if (roll := roll_of(moment))}

    @cached_property
    def rerolls(self) -> dict[int, int]:
        """Each entry whose dice were set aside and thrown again, with the entry that threw them."""
        return dict([*self._undone_and_rolled_again(), *self._dropped_and_drawn_again()])

    def withdrawn(self, moment: Moment) -> bool:
        """Whether nothing at all is told of an entry: one taken back, that was only writing."""
        gone = moment.number in self.taken_back and not self.verbatim
        return gone and moment.entry.command.is_writing

    def afterwords(self) -> Iterator[Moment]:
        """The notes that were added to this session during later ones, as they now stand."""
        for first in self.record.filed(afterword(self.session)):
            family = [first, *sequels(self.record, first.entry)]
            gone = taken_back(self.record, family)
            for entry in family:
                if entry.find(Noted) and entry.entry not in gone:
                    yield self.record.moment(entry.entry)

    def _later(self) -> Iterator[Entry]:
        return (entry for entry in self.touching if entry.entry not in self.span)

    def _undone_and_rolled_again(self) -> Iterator[tuple[int, int]]:
        """By the same hand, in the same scene."""
        undone: dict[object, int] = {}
        for moment in self.moments:
            entry = moment.entry
            if entry.find(SceneStarted):
                undone.clear()
            elif isinstance(entry.command, Undo) and (void := entry.find(Voided)):
                target = self.at(void.entry).entry
                if target.command.is_roll and target.amends is None:
                    undone[self._hand(target)] = target.entry
            elif first := undone.pop(self._hand(entry), None):
                yield first, entry.entry

    def _dropped_and_drawn_again(self) -> Iterator[tuple[int, int]]:
        """By one amendment to fewer dice, and another to more."""
        throwers: dict[int | None, dict[int, int]] = {}
        for moment in self.moments:
            if thrown := moment.entry.find(DiceThrown):
                # All the amendments of a roll share one note of who last threw each of its dice.
                by_place = throwers[moment.number] = throwers.get(moment.entry.amends, {})
                if thrown.draw and thrown.given in by_place:
                    yield by_place[thrown.given], moment.number
                by_place |= dict.fromkeys(range(thrown.carried, len(thrown.faces)), moment.number)

    def _hand(self, entry: Entry) -> object:
        roll = self.rolls.get(entry.entry)
        return entry.command.kind, frozenset(roll.who if roll else ())


def episodes(record: Record, *, verbatim: bool = False) -> Iterator[Episode]:
    return (
        Episode(record, session, verbatim=verbatim) for session in range(1, record.sessions + 1)
    )
