"""Undo and amend. Neither writes an inverse event: both return to a table that once stood."""

from collections.abc import Iterable

from greffe.domain.basics.limits import check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.decision import AnyDecision
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command, Entry, Past, Permanence
from greffe.domain.log.events import Voided


class Undo(Command, frozen=True, tag="undo"):
    why: str = ""

    def decide(self, decision: AnyDecision) -> None:
        check_text(self.why, optional=True)
        target = _correctable(last_live(decision.past))
        _void(decision, target, Voided(target.entry, target.entry - 1, self.why))
        if target.find(DiceThrown) and target.amends is None:
            decision.warn(Why.DICE_STAY_SPENT)


def amend(decision: AnyDecision, target: Entry) -> None:
    """Void `target`, so that another command can be decided in its place."""
    _void(decision, target, Voided(target.entry, footing(target)))


def amendable(past: Past, command: Command) -> Entry:
    """The entry that `command` may replace."""
    target = _correctable(last_live(past, over_notes=command.is_roll))
    if type(target.command) is not type(command):
        raise Refusal(Why.ANOTHER_KIND, entry=target.entry)
    return target


def footing(entry: Entry) -> int:
    """The entry whose table this one was decided on."""
    void = entry.find(Voided)
    return void.back_to if void and entry.amends else entry.entry - 1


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


def voids(entries: Iterable[Entry]) -> dict[int, int]:
    """Each entry that these leave void, with the entry that voided it."""
    void_by: dict[int, int] = {}
    replaced: dict[int, int] = {}
    for entry in entries:
        if void := entry.find(Voided):
            void_by[void.entry] = entry.entry
            if entry.amends is not None:
                replaced[entry.entry] = void.entry
            elif void.entry in replaced:
                void_by.pop(replaced[void.entry], None)
    return void_by


def sequels(past: Past, number: int) -> list[Entry]:
    """All that touches an entry, directly or through another sequel, in order."""
    found = list(past.about(number))
    for entry in found:
        found += past.about(entry.entry)
    return sorted(found, key=lambda entry: entry.entry)


def voided_by(past: Past, number: int) -> int | None:
    return voids(sequels(past, number)).get(number)


def require_live(past: Past, number: int) -> None:
    if by := voided_by(past, number):
        raise Refusal(Why.ENTRY_VOIDED, entry=number, by=by)


def _correctable(entry: Entry) -> Entry:
    if entry.command.permanence is Permanence.FINAL:
        raise Refusal(Why.NOTHING_TO_CORRECT, entry=entry.entry)
    return entry


def _void(decision: AnyDecision, target: Entry, void: Voided) -> None:
    decision.table = decision.past.table(void.back_to)
    decision.record(void)
    if target.command.permanence is Permanence.NOTE:
        decision.warn(Why.NOTE_STAYS_IN_LOG, entry=target.entry)
