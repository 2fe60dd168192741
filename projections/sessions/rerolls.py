"""Free rerolls: dice that were set aside and thrown again, which players are told of."""

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Sequence

from greffe.domain.campaign.mending.corrections import Undo
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Voided
from greffe.projections.moments import Moment
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.rolls import roll_of


def rerolls(moments: Sequence[Moment], scenes: Container[int]) -> dict[int, int]:
    """Each entry of a session whose dice were thrown again, with the entry that threw them.

    `scenes` has the entries at which the story starts one. What was taken back counts for nothing,
    be it a scene or a label, since the players' log does not have it.
    """
    return dict([*_undone_and_rolled_again(moments, scenes), *_dropped_and_drawn_again(moments)])


def _undone_and_rolled_again(
    moments: Sequence[Moment], scenes: Container[int]
) -> Iterator[tuple[int, int]]:
    """The same test, in the same scene, with new dice."""
    undone: dict[Hashable, Entry] = {}
    for moment in moments:
        entry = moment.entry
        if entry.entry in scenes:
            undone.clear()
        elif isinstance(entry.command, Undo) and (void := entry.find(Voided)):
            target = moments[void.entry - moments[0].number]
            if target.entry.amends is None and (roll := _thrown(target)):
                undone[_test(roll)] = target.entry
        elif undone and (roll := _thrown(moment)):
            first = undone.pop(_test(roll), None)
            if first and not _same_dice(first, entry):
                yield first.entry, entry.entry


def _dropped_and_drawn_again(moments: Sequence[Moment]) -> Iterator[tuple[int, int]]:
    """By one amendment to fewer dice, and another to more."""
    throwers: dict[int | None, dict[int, int]] = {}
    for moment in moments:
        if thrown := moment.entry.find(DiceThrown):
            # All the amendments of a roll share one note of who last threw each of its dice.
            by_place = throwers[moment.number] = throwers.get(moment.entry.amends, {})
            if thrown.draw and thrown.given in by_place:
                yield by_place[thrown.given], moment.number
            by_place |= dict.fromkeys(range(thrown.carried, len(thrown.faces)), moment.number)


def _thrown(moment: Moment) -> RollView | None:
    return roll_of(moment) if moment.entry.command.is_roll else None


def _test(roll: RollView) -> Hashable:
    """Its difficulty and bonuses are left out: to change them makes no other test of it."""
    return roll.kind, frozenset(roll.who), roll.subject, roll.opponent


def _same_dice(first: Entry, again: Entry) -> bool:
    """Whether the faces were typed in again, give or take a die that was forgotten."""
    was, now = first.find(DiceThrown), again.find(DiceThrown)
    if was is None or now is None or not now.declared:
        return False
    old, new = Counter(was.faces), Counter(now.faces)
    return old <= new or new <= old
