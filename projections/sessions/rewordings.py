"""Putting the words of a rewording where the first ones stood, if no reference leads to them.

That is so before version 3, and where an entry had no words at first.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.mending.rewording import WORDINGS, Retitle, Reword, retitled, wording_of
from greffe.domain.log import prose
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Rewind
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment


class Rewordings:
    """`words` gives an entry's words of today, if they are not its own.

    Those that a player has put there themselves, `by_a_seat`, are not marked as reworded.
    """

    def __init__(
        self, words: Callable[[int], str | None], by_a_seat: Callable[[int], bool]
    ) -> None:
        self._by_a_seat = by_a_seat
        self._words = words
        self._tables: dict[int, tuple[AnyTable, AnyTable]] = {}

    def over(self, moment: Moment) -> Moment:
        return replace(
            moment,
            entry=self._entry(moment.entry),
            before=self._table(moment.before),
            after=self._table(moment.after),
            steps=moment.steps_through(self.over),
            is_reworded=self._words(moment.number) is not None
            and not self._by_a_seat(moment.number),
        )

    def _entry(self, entry: Entry) -> Entry:
        if isinstance(entry.command, Reword | Retitle):
            if entry.rules >= prose.SINCE:
                return entry
            # Its words are told in their place, unless later ones have replaced them there.
            blank = tuple(_worded(event, "text", "") for event in entry.events)
            return replace(entry, command=_worded(entry.command, "text", ""), events=blank)
        # A roll that throws another's dice again bears that one's label.
        source = next((event.test for event in entry.events if hasattr(event, "test")), entry.entry)
        if (text := self._words(source)) is None:
            return entry
        events = list(entry.events)
        candidates = [n for n, e in enumerate(events) if not isinstance(e, Rewind)] or [0]
        own = wording_of(entry.command) or ""
        for field in (own, *WORDINGS) if events else ():
            if places := [n for n in candidates if _has(events[n], field)]:
                events[places[0]] = _worded(events[places[0]], field, text)
                break
        command = _worded(entry.command, own, text)
        return replace(entry, command=command, events=tuple(events))

    def _table(self, table: AnyTable) -> AnyTable:
        """One table stays one object, since views tell a change by identity."""
        if id(table) not in self._tables:
            now = table
            scenes = (scene.entry for scene in table.scenes)
            for entry in {table.session_entry, table.scenario_entry, *scenes} - {0}:
                if title := self._words(entry):
                    now = retitled(now, entry, title)
            self._tables[id(table)] = (table, now)
        return self._tables[id(table)][1]


def _has(value: Struct, field: str) -> bool:
    return field in value.__struct_fields__ or any(
        _has(part, field) for part in _parts(value).values()
    )


def _worded(value: Any, field: str, text: str) -> Any:
    """With that text in that field, or in that field of one of its parts."""
    if field in value.__struct_fields__:
        return replace(value, **{field: text})
    parts = _parts(value).items()
    return replace(value, **{name: _worded(part, field, text) for name, part in parts})


def _parts(value: Struct) -> dict[str, Struct]:
    fields = ((name, getattr(value, name)) for name in value.__struct_fields__)
    return {name: part for name, part in fields if isinstance(part, Struct)}
