"""Undo and amend, and which entries they may reach."""

from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics.limits import check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.decision import AnyDecision
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command, Entry, Past, Permanence
from greffe.domain.log.events import Reference
from greffe.domain.log.taken_back import require_live, voided_by


class Fixing(Reference, frozen=True, tag="entry.fixing"):
    """What follows puts `entry` right, going forward, and is no part of the story."""


class Undo(Command, frozen=True, tag="undo"):
    """With no `entry` it takes back the last command, and the next such undo passes over it.

    With one, it is a command like any other, which can be undone in its turn.
    """

    plays: ClassVar[bool] = False
    is_proof: ClassVar[bool] = True

    why: str = ""
    entry: int | None = None

    def decide(self, decision: AnyDecision) -> None:
        check_text(self.why, optional=True, field="why")

    def advise(self, decision: AnyDecision) -> None:
        target = self.target(decision.past)
        if target.find(DiceThrown) and target.amends is None:
            decision.warn(Why.DICE_STAY_SPENT)
        if self.entry is not None and target.amends:
            decision.warn(Why.COUNTS_AGAIN, entry=target.amends)
        if others := _same_for_others(decision.past, target):
            decision.warn(Why.OTHERS_STAND, entries=others)

    def target(self, past: Past) -> Entry:
        return reachable(past, self.entry) if self.entry is not None else last_correctable(past)


def fix(decision: AnyDecision, entry: int | None) -> None:
    if entry is not None:
        decision.record(Fixing(decision.earlier(entry, "fixes").entry))


def last_correctable(past: Past, *, over_notes: bool = False) -> Entry:
    entry = last_live(past, over_notes=over_notes)
    if entry.command.permanence is Permanence.FINAL:
        raise Refusal(Why.NOTHING_TO_CORRECT, entry=entry.entry)
    return entry


def last_live(past: Past, *, over_notes: bool = False) -> Entry:
    """The entry that a correction would reach: one that can be voided, or one that stops it."""
    number = past.head
    while True:
        entry = past.entry(number)
        permanence = entry.command.permanence
        if _is_plain_undo(entry) and entry.rewind:
            number = min(entry.rewind.entry, number) - 1
        elif permanence is Permanence.PASSED_OVER or (
            permanence is Permanence.NOTE and (over_notes or _is_past_undoing(past, number))
        ):
            number -= 1
        else:
            return entry


def reachable(past: Past, number: int) -> Entry:
    """An entry that a correction names, if nothing but later entries can be in its way."""
    if not 1 <= number <= past.head:
        raise Refusal(Why.NO_SUCH_ENTRY, entry=number, last=past.head)
    entry = past.entry(number)
    if entry.command.permanence is Permanence.PASSED_OVER or _is_plain_undo(entry):
        raise Refusal(Why.NEVER_CORRECTED, entry=number)
    if number in past.struck():
        raise Refusal(Why.STRUCK, entry=number, by=past.struck()[number])
    require_live(past, number)
    for later in map(past.entry, range(number, past.head + 1)):
        if later.command.permanence is Permanence.FINAL:
            raise Refusal(Why.NOTHING_TO_CORRECT, entry=later.entry)
    return entry


def _same_for_others(past: Past, target: Entry) -> tuple[int, ...]:
    """The live entries around one that differ from it only by whom they are for."""
    if (who := getattr(target.command, "who", None)) is None:
        return ()
    seen, found = {who}, []
    for numbers in (range(target.entry - 1, 0, -1), range(target.entry + 1, past.head + 1)):
        for entry in map(past.entry, numbers):
            other = getattr(entry.command, "who", who)
            if other in seen or entry.by or replace(entry.command, who=who) != target.command:
                break
            seen.add(other)
            found.append(entry.entry)
    return tuple(number for number in sorted(found) if not voided_by(past, number))


def _is_plain_undo(entry: Entry) -> bool:
    return isinstance(entry.command, Undo) and entry.command.entry is None


def _is_past_undoing(past: Past, note: int) -> bool:
    """A struck note, or a version of one that it replaced."""
    struck = past.struck()
    return bool(struck) and (note in struck or voided_by(past, note) is not None)
