"""Undo and amend. Neither writes an inverse event: both return to a table that once stood."""

from collections.abc import Sequence

from greffe.domain.basics.limits import check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.decision import AnyDecision
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command, Entry, Past, Permanence, footing
from greffe.domain.log.events import Event, Voided
from greffe.domain.log.taken_back import own_words, voided_by, words_in


class Undo(Command, frozen=True, tag="undo"):
    why: str = ""

    def decide(self, decision: AnyDecision) -> None:
        check_text(self.why, optional=True)
        target = _correctable(last_live(decision.past))
        _void(decision, Voided(target.entry, target.entry - 1, self.why))
        if target.find(DiceThrown) and target.amends is None:
            decision.warn(Why.DICE_STAY_SPENT)

    def advise(self, decision: AnyDecision) -> None:
        warn_of_words(decision, last_live(decision.past))


def amend(decision: AnyDecision, target: Entry) -> None:
    """Void `target`, so that another command can be decided in its place."""
    _void(decision, Voided(target.entry, footing(target)))


def amendable(past: Past, command: Command) -> Entry:
    """The entry that `command` may replace."""
    target = _correctable(last_live(past, over_notes=command.is_roll))
    if type(target.command) is not type(command):
        raise Refusal(Why.ANOTHER_KIND, entry=target.entry)
    return target


def last_live(past: Past, *, over_notes: bool = False) -> Entry:
    """The entry that a correction would reach: one that can be voided, or one that stops it."""
    number = past.head
    while True:
        entry = past.entry(number)
        permanence = entry.command.permanence
        if isinstance(entry.command, Undo) and (void := entry.find(Voided)):
            number = min(void.entry, number) - 1
        elif permanence is Permanence.PASSED_OVER or (over_notes and permanence is Permanence.NOTE):
            number -= 1
        else:
            return entry


def require_live(past: Past, number: int) -> None:
    if by := voided_by(past, number):
        raise Refusal(Why.ENTRY_VOIDED, entry=number, by=by)


def _correctable(entry: Entry) -> Entry:
    if entry.command.permanence is Permanence.FINAL:
        raise Refusal(Why.NOTHING_TO_CORRECT, entry=entry.entry)
    return entry


def warn_of_words(decision: AnyDecision, target: Entry) -> None:
    """What a correction takes out of the stories is still in the players' log."""
    if leaves_words(decision.past, target, decision.events):
        decision.warn(Why.NOTE_STAYS_IN_LOG, entry=target.entry)


def leaves_words(past: Past, target: Entry, instead: Sequence[Event]) -> bool:
    """Whether an entry that is taken back holds words that its replacement does not repeat."""
    if target.command.permanence is Permanence.NOTE:
        return True
    if target.command.is_roll:
        return False
    return bool(own_words(target, past.table(footing(target))) - words_in(instead))


def _void(decision: AnyDecision, void: Voided) -> None:
    decision.table = decision.past.table(void.back_to)
    decision.record(void)
