"""Free rerolls: dice that were set aside and thrown again, which players are told of."""

from collections.abc import Iterator, Mapping, Sequence

from greffe.domain.campaign.corrections import Undo
from greffe.domain.campaign.scenes import SceneStarted
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Voided
from greffe.projections.models.moments import Moment
from greffe.projections.models.rolls import RollView


def rerolls(moments: Sequence[Moment], rolls: Mapping[int, RollView]) -> dict[int, int]:
    """Each entry of a session whose dice were thrown again, with the entry that threw them."""
    return dict([*_undone_and_rolled_again(moments, rolls), *_dropped_and_drawn_again(moments)])


def _undone_and_rolled_again(
    moments: Sequence[Moment], rolls: Mapping[int, RollView]
) -> Iterator[tuple[int, int]]:
    """By the same hand, in the same scene."""
    undone: dict[object, int] = {}
    for moment in moments:
        entry = moment.entry
        if entry.find(SceneStarted):
            undone.clear()
        elif isinstance(entry.command, Undo) and (void := entry.find(Voided)):
            target = moments[void.entry - moments[0].number].entry
            if target.command.is_roll and target.amends is None:
                undone[_hand(target, rolls)] = target.entry
        elif first := undone.pop(_hand(entry, rolls), None):
            yield first, entry.entry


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


def _hand(entry: Entry, rolls: Mapping[int, RollView]) -> object:
    roll = rolls.get(entry.entry)
    return entry.command.kind, frozenset(roll.who if roll else ())
