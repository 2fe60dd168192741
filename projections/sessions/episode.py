"""An episode: one session's entries, and what has become of each since."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending.corrections import Fixing, Undo
from greffe.domain.campaign.mending.rewording import new_words
from greffe.domain.campaign.mending.withholding import is_withheld_whole
from greffe.domain.campaign.notes import Noted, afterword
from greffe.domain.campaign.scenes import SceneStarted
from greffe.domain.character import CharacterId
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import about, happenings
from greffe.domain.log.places import Places
from greffe.domain.log.taken_back import is_taken_back, retracted, sequels, taken_back, voids
from greffe.domain.table import AnyTable
from greffe.projections.moments import BLANK, NO_STEPS, Moment, Record
from greffe.projections.sessions.redaction import redacted, stand_in, without_prose
from greffe.projections.sessions.rerolls import rerolls
from greffe.projections.sessions.rewordings import Rewordings
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.rolls import roll_of


class Episode:
    """`moments` holds the entries as they came, and `live` the corrected story.

    Unless the record is `as_written`, they are without the words that players no longer get.
    """

    def __init__(self, record: Record, session: int) -> None:
        if not 1 <= session <= record.sessions:
            last = record.table(record.head).session
            raise Refusal(Why.NO_SUCH_SESSION, session=session, last=last)
        self.record = record
        self.session = session
        self.span = record.span(session)
        moments = list(record.moments(self.span))
        entries = [moment.entry for moment in moments]
        # Corrections stop at a session's start, so the episode holds all of its own voids.
        self.voided = voids(entries)
        self.touching = record.filed(about(self.span[0]), about(self.span[-1]))
        self.retracted = retracted(record, self.touching)
        self.struck = record.struck()
        later = [entry for entry in self.touching if entry.entry not in self.span]
        self.taken_back = taken_back(record, entries + later)
        self.places = Places(lambda number: self.at(number).entry)
        self._rewordings = Rewordings(cache(self._new_words), cache(self._is_rewritten_by_a_seat))
        self._recorded = moments
        self.moments = self._as_seen(moments)

    @property
    def table(self) -> AnyTable:
        """The table as it stood when the next session began."""
        return self.moments[-1].after

    @cached_property
    def live(self) -> list[Moment]:
        """What stands, in the story's order, each entry as the last correction decided it."""
        live = sorted(filter(self.stands, self.moments), key=lambda m: self.places.of(m.number))
        if not any(moment.steps or moment.entry.amends for moment in self.moments):
            return live
        in_force, table = self._in_force(), self.moments[0].before
        for position, moment in enumerate(live):
            if moment.entry.command.plays:
                live[position] = in_force.get(moment.number, moment)
                table = live[position].after
            elif moment.number not in in_force:
                speaker = getattr(moment.entry.command, "speaker", None)
                stood = table if speaker is None or speaker in table.characters else self.table
                live[position] = replace(moment, before=stood, after=stood)
        return live

    def as_told(self, moment: Moment) -> Moment:
        """An entry that stands as the story has it, and any other as it came."""
        return self._told.get(moment.number, moment)

    def corrected(self, number: int) -> Moment | None:
        """An entry as a later correction decided it again, if that made a difference."""
        told = self._told.get(number)
        own = happenings(self.at(number).entry.events)
        return told if told and happenings(told.entry.events) != own else None

    def name(self, who: CharacterId, at: int) -> str:
        """What someone was called at an entry or, if that name was taken back, in its place."""
        name = self.at(at).name(who)
        return self.moments[-1].name(who) if name == BLANK else name

    def stands(self, moment: Moment) -> bool:
        """Whether an entry is part of what happened, as neither an undo nor one taken back is."""
        return moment.number not in self.taken_back and not isinstance(moment.entry.command, Undo)

    def at(self, number: int) -> Moment:
        """Any entry's moment, at no cost for one of this session."""
        if number in self.span:
            return self.moments[number - self.span.start]
        return self._seen(self.record.moment(number))

    @cached_property
    def rolls(self) -> dict[int, RollView]:
        return {moment.number: roll for moment in self.moments if (roll := roll_of(moment))}

    @cached_property
    def rerolls(self) -> dict[int, int]:
        starts = (m.number for m in self.moments if m.entry.find(SceneStarted) and self.stands(m))
        return rerolls(self._recorded, {self.places.of(number)[0] for number in starts})

    def afterwords(self) -> list[Moment]:
        """The notes that were added to this session during later ones, as they now stand."""
        notes = self._standing(self.record.filed(afterword(self.session)))
        return [moment for moment in notes if moment.entry.find(Noted)]

    def fixes(self) -> list[Moment]:
        """What puts this session's entries right going forward, whenever it was recorded."""
        corrections = self.record.amended_into_fixes(self.span)
        found = self._standing(e for e in (*self.touching, *corrections) if e.find(Fixing))
        return [m for m in found if (fix := m.entry.find(Fixing)) and fix.entry in self.span]

    def _standing(self, firsts: Iterable[Entry]) -> list[Moment]:
        """Those that stand, of these entries and all that touches them."""
        families = ([first, *sequels(self.record, first.entry)] for first in firsts)
        numbers = {
            entry.entry
            for family in families
            for gone in [taken_back(self.record, family)]
            for entry in family
            if entry.entry not in gone
        }
        return [self._told.get(number) or self.at(number).own for number in sorted(numbers)]

    @cached_property
    def _told(self) -> dict[int, Moment]:
        return {moment.number: moment for moment in self.live}

    def _in_force(self) -> dict[int, Moment]:
        in_force, number = {}, self.span[-1]
        while number in self.span:
            moment = self.at(number)
            for step in moment.steps or (moment,):
                origin = self.at(step.number)
                in_force[step.number] = replace(
                    step, ledger=origin.ledger, fingerprint=origin.fingerprint, steps=NO_STEPS
                )
            number = moment.entry.rewind.back_to if moment.entry.rewind else number - 1
        return in_force

    def _as_seen(self, moments: list[Moment]) -> list[Moment]:
        if self.record.as_written:
            return moments
        moments = list(map(self._rewordings.over, moments))
        standing = (moment for moment in moments if moment.number not in self.taken_back)
        moments = redacted(moments, self.taken_back, standing)
        return [self._withholding(m) if m.number in self.taken_back else m for m in moments]

    def _seen(self, moment: Moment) -> Moment:
        """An entry of another session, which touches this one."""
        if self.record.as_written:
            return moment
        if is_taken_back(self.record, moment.number):
            return self._withholding(without_prose(moment))
        return self._rewordings.over(moment)

    def _withholding(self, moment: Moment) -> Moment:
        """An entry that was taken back. One that only wrote has nothing left to tell."""
        entry = moment.entry
        is_gone = entry.command.is_writing or is_withheld_whole(self.record, entry)
        return stand_in(moment) if is_gone else moment

    def _new_words(self, number: int) -> str | None:
        if number in self.span:
            return self._reworded.get(number)
        return new_words(self.record, self.record.about(number)).get(number)

    def _is_rewritten_by_a_seat(self, number: int) -> bool:
        standing = [one for one in self.record.about(number) if new_words(self.record, [one])]
        return any(one.by for one in standing[-1:])

    @cached_property
    def _reworded(self) -> dict[int, str]:
        return new_words(self.record, self.touching)


def episodes(record: Record) -> Iterator[Episode]:
    return (Episode(record, session) for session in range(1, record.sessions + 1))
