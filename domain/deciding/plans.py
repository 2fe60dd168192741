"""Planning a correction: how far back it goes, and which entries it must decide again."""

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics.notices import Notice, Refusal, Why, blaming
from greffe.domain.campaign.mending import corrections
from greffe.domain.campaign.mending.corrections import Undo
from greffe.domain.log.entry import Command, Entry, Past, footing
from greffe.domain.log.events import Inserted, Rewind, Voided
from greffe.domain.log.places import BEFORE, Places
from greffe.domain.log.taken_back import sequels, voids


class Plan(Struct, frozen=True):
    """`steps` is all that plays after the rewind, the correction included, in the story's order.

    Those that are `free` are what is being corrected, and may come out otherwise than they did.
    """

    rewind: Rewind
    steps: tuple[Entry, ...] = ()
    free: frozenset[int] = frozenset()


def plan(past: Past, command: Command, amends: int | None, version: int) -> Plan | None:
    """None for a command that corrects nothing."""
    if amends is not None:
        return _amendment(past, command, amends, version)
    if isinstance(command, Undo):
        return _undo(past, command, version)
    if command.precedes is not None:
        with blaming("against"):
            target = corrections.reachable(past, command.precedes)
        return _redeciding(past, _pending(past, command, Inserted(target.entry, 0)), target)
    return None


def _undo(past: Past, undo: Undo, version: int) -> Plan:
    if undo.entry is not None and version < 2:
        raise Refusal(Why.NEWER_COMMAND, version=version)
    target = undo.target(past)
    void = Voided(target.entry, target.entry - 1, undo.why)
    pending = _pending(past, undo, void)
    if target.rewind and version >= 2:
        _check_revival(past, target, pending)
    return Plan(void) if undo.entry is None else _redeciding(past, pending, target)


def _amendment(past: Past, command: Command, amends: int, version: int) -> Plan:
    last = corrections.last_live(past, over_notes=command.is_roll)
    if last.entry == amends or version < 2:
        target = corrections.last_correctable(past, over_notes=command.is_roll)
    else:
        target = corrections.reachable(past, amends)
    if target.command.kind != command.kind or isinstance(command, Undo):
        raise Refusal(Why.ANOTHER_KIND, entry=target.entry)
    if command.precedes not in (None, target.command.precedes):
        raise Refusal(Why.CANNOT_MOVE, entry=target.entry)
    void = Voided(target.entry, footing(target))
    # Whether an amendment had steps cannot be told once it is withheld, and only a roll never is.
    may_be_hidden = version >= 2 and target.amends and command.plays and not command.is_roll
    if target.entry == last.entry and not target.again and not may_be_hidden:
        return Plan(void)
    return _redeciding(past, _pending(past, command, void, amends), target)


def _redeciding(past: Past, pending: Entry, target: Entry) -> Plan:
    rewind = pending.events[0]
    assert isinstance(rewind, Rewind)
    subject = _subject(past, target)
    if not subject.command.plays:
        return Plan(replace(rewind, back_to=past.head))
    back_to, entries = _uncrossed(past, target)
    known = {entry.entry: entry for entry in (*entries, pending)}
    places, void = Places(known.__getitem__), voids(known.values())
    steps = [entry for n, entry in known.items() if entry.command.plays and n not in void]
    steps.sort(key=lambda entry: places.of(entry.entry))
    # A late defence and its attack are corrected together.
    origin, side, _tie = corrected = places.of(subject.entry)
    free = (
        entry.entry
        for entry in steps
        if (place := places.of(entry.entry)) == corrected or (side == BEFORE and place[0] == origin)
    )
    alone = all(step is pending for step in steps)
    return Plan(replace(rewind, back_to=back_to), () if alone else tuple(steps), frozenset(free))


def _uncrossed(past: Past, target: Entry) -> tuple[int, list[Entry]]:
    """The latest table before an entry's place that no later one goes behind, and all since."""
    back_to, entries = target.entry - 1, []
    number = past.head
    while number > back_to:
        entries.append(entry := past.entry(number))
        if entry.rewind:
            back_to = min(back_to, entry.rewind.back_to)
        number -= 1
    return back_to, entries[::-1]


def _subject(past: Past, entry: Entry) -> Entry:
    """What an undo is about, through any undos of undos."""
    while isinstance(entry.command, Undo) and entry.rewind:
        entry = past.entry(entry.rewind.entry)
    return entry


def _check_revival(past: Past, target: Entry, undo: Entry) -> None:
    """Undoing a correction brings an entry back, which must be the only one in its place."""
    first = target
    while isinstance(first.rewind, Voided):
        first = past.entry(first.rewind.entry)
    family = [first, *sequels(past, first.entry)]
    was_void, void = voids(family), voids([*family, undo])
    for revived in was_void.keys() - void.keys():
        if by := past.struck().get(revived):
            raise Refusal(Why.STRUCK, entry=revived, by=by)
    versions = {first.entry}
    for entry in family:
        if entry.amends in versions:
            versions.add(entry.entry)
    if len(live := versions - void.keys()) > 1:
        raise Refusal(Why.IN_THE_WAY, entry=max(live), cause=Notice(Why.HOLDS_THE_PLACE))


def _pending(past: Past, command: Command, rewind: Rewind, amends: int | None = None) -> Entry:
    """The entry that is being decided, as far as it is known."""
    return Entry(
        entry=past.head + 1,
        session=0,
        at="",
        rules=0,
        prev="",
        amends=amends,
        command=command,
        events=(rewind,),
    )
