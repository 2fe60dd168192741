"""The steps of a correction: how the entries that it decided again are stored and read back.

A step repeats none of its entry's words, since that entry may be withheld one day.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.log.entry import Entry, Past, Step, footing
from greffe.domain.log.events import Event, Rewind
from greffe.domain.table import AnyTable

_WORDED = ("label", "mark", "text", "title", "why")


class Played(Struct, frozen=True):
    """An entry with the events that count for it, and the table around them."""

    entry: Entry
    before: AnyTable
    after: AnyTable


def step_for(entry: Entry, events: Sequence[Event]) -> Step:
    """How to store that an entry now has these events."""
    original = entry.events
    if list(events) == _own(original):
        return Step(entry.entry)
    stored = (original.index(e) if e in original else _worded_as(e, None) for e in events)
    step = Step(entry.entry, tuple(stored))
    if events_of(step, original) != list(events):
        raise Refusal(Why.BAD_PROOF)
    return step


def events_of(step: Step, original: Sequence[Event]) -> list[Event]:
    """The first event of each kind takes its words from the first of that kind in the line."""
    if step.events is None:
        return _own(original)
    twins = {type(event): event for event in reversed(original)}
    events = []
    for stored in step.events:
        if isinstance(stored, int) and not 0 <= stored < len(original):
            raise Refusal(Why.BAD_PROOF)
        event = original[stored] if isinstance(stored, int) else stored
        twin = twins.pop(type(event), None)
        events.append(event if isinstance(stored, int) else _worded_as(event, twin))
    return events


def played(past: Past, entry: Entry) -> Iterator[Played]:
    """What an entry did to the table: its steps or, if it has none, its own events."""
    if not entry.again or past.table(entry.entry).unsure:
        yield Played(entry, past.table(footing(entry)), past.table(entry.entry))
        return
    table = past.table(entry.rewind.back_to if entry.rewind else entry.entry - 1)
    for step in entry.again:
        original = entry if step.entry == entry.entry else past.entry(step.entry)
        before, events = table, events_of(step, original.events)
        for event in events:
            table = event.apply(table, step.entry)
        yield Played(replace(original, events=tuple(events), again=()), before, table)


def table_before(past: Past, correction: Entry) -> AnyTable:
    """The table at a correction's own step or, if it has none, its footing."""
    table = past.table(footing(correction))
    own = next((n for n, step in enumerate(correction.again) if step.entry == correction.entry), 0)
    for step in correction.again[:own]:
        for event in events_of(step, past.entry(step.entry).events):
            table = event.apply(table, step.entry)
    return table


def in_force(past: Past, since: int) -> Iterator[Played]:
    """The steps after entry `since` that made the table what it is, the latest first."""
    number = past.head
    while number > since:
        entry = past.entry(number)
        yield from reversed(list(played(past, entry)))
        number = entry.rewind.back_to if entry.rewind else number - 1


def last_recorded(past: Past, since: int, head: int) -> dict[int, list[Event]]:
    """The events that count for each entry from `since` to `head`, withheld ones aside."""
    found: dict[int, list[Event]] = {}
    number = head
    while number > since:
        entry = past.entry(number)
        for step in entry.again or (Step(number),):
            if not (original := past.entry(step.entry)).is_withheld:
                found.setdefault(step.entry, events_of(step, original.events))
        number = entry.rewind.back_to if entry.rewind and not entry.is_withheld else number - 1
    return found


def _own(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Rewind)]


def _worded_as(event: Event, twin: Event | None) -> Event:
    fields = (field for field in _WORDED if field in event.__struct_fields__)
    return replace(event, **{field: getattr(twin, field, "") for field in fields})
