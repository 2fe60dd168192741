"""Removing the words and names of the entries that were taken back. Their dice stay."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.characters import CharacterAdded
from greffe.domain.log.events import Opened
from greffe.domain.log.prose import Rewriter
from greffe.domain.log.taken_back import own_words, words_in
from greffe.domain.log.withheld import withheld
from greffe.domain.table import AnyTable
from greffe.projections.moments import BLANK, Moment, Steps


def redacted(
    moments: Sequence[Moment], gone: Collection[int], standing: Iterable[Moment]
) -> list[Moment]:
    """A session's moments, without whatever the entries `gone` have said and no other does."""
    hidden = [moment for moment in moments if moment.number in gone and moment.entry.command.plays]
    words = {word for moment in hidden for word in own_words(moment.entry, moment.before)}
    strangers = {added.who for moment in hidden for added in moment.entry.all(CharacterAdded)}
    seals = _opened_in_vain(moments, gone)
    if not words and not strangers and not seals:
        return list(moments)
    said = [part for moment in standing for part in (moment.entry.command, *moment.entry.events)]
    words -= words_in(said) | strangers
    redaction = _Redaction(
        words, strangers - {e.who for e in said if isinstance(e, CharacterAdded)}, seals
    )
    last = max(moment.number for moment in moments if moment.entry.rewind or moment is hidden[-1])
    touched = range(hidden[0].number, last + 1)
    return [redaction.over(moment) if moment.number in touched else moment for moment in moments]


def _opened_in_vain(moments: Sequence[Moment], gone: Collection[int]) -> set[str]:
    """The seals that only withheld entries opened, as an `edit --open` that is undone did."""
    lost = {m.number for m in moments if m.number in gone and m.entry.command.holds_names}
    own = (e for m in moments if m.number in lost for e in m.entry.events)
    again = (e for m in moments for s in m.entry.again if s.entry in lost for e in s.events or ())
    if not any(isinstance(event, Opened) for event in chain(own, again)):
        return set()  # So no correction's steps need be made.
    hidden: set[str] = set()
    kept: set[str] = set()
    for step in (step for moment in moments for step in moment.steps or (moment,)):
        (hidden if step.number in lost else kept).update(o.seal for o in step.entry.all(Opened))
    return hidden - kept


def without_prose(moment: Moment) -> Moment:
    return replace(moment, entry=Rewriter(lambda _field, _text: BLANK).over(moment.entry))


def stand_in(moment: Moment) -> Moment:
    """All that players get of an entry that is withheld. The steps of others stay."""
    steps = Steps(lambda: (step for step in moment.steps if step.number != moment.number))
    return replace(moment, entry=withheld(moment.entry), steps=steps)


class _Redaction:
    """What holds no such word stays the same object, since views tell a change by identity."""

    def __init__(
        self, words: Collection[str], strangers: Collection[str], seals: Collection[str]
    ) -> None:
        self._seals = seals
        self._words = words
        self._strangers = strangers
        self._blanked: dict[int, tuple[object, Any]] = {}

    def over(self, moment: Moment) -> Moment:
        return replace(
            moment,
            entry=self._blank(moment.entry),
            before=self._table(moment.before),
            after=self._table(moment.after),
            steps=moment.steps_through(self.over),
        )

    def _table(self, table: AnyTable) -> AnyTable:
        """Someone who was never meant to be there is not on stage, even without a name."""
        for character in table.characters.values() if self._seals else ():
            if (closed := character.closing(self._seals)) is not character:
                table = table.with_character(closed)
        table = cast(AnyTable, self._blank(table))
        for who in table.characters.keys() & self._strangers:
            table = table.changing(who, retired=True).off_stage([who])
        return table

    def _blank(self, value: Any) -> Any:
        if type(value) is str:
            return BLANK if value in self._words else value
        if not isinstance(value, Struct | dict | tuple):
            return value
        if id(value) not in self._blanked:
            copy = self._copy(value)
            self._blanked[id(value)] = (value, value if copy == value else copy)
        return self._blanked[id(value)][1]

    def _copy(self, value: Struct | dict[Any, Any] | tuple[Any, ...]) -> object:
        if isinstance(value, dict):
            return {self._blank(key): self._blank(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(self._blank, value))
        return replace(
            value, **{f: self._blank(getattr(value, f)) for f in value.__struct_fields__}
        )
