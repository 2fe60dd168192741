"""Carrying out a correction: each later entry is decided again, with the dice that it had."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from greffe.domain.basics.notices import Notice, Refusal, Why
from greffe.domain.campaign.notes import Noted
from greffe.domain.deciding.plans import Plan
from greffe.domain.decision import AnyDecision, Decision
from greffe.domain.dice.cup import RecordedCup
from greffe.domain.log.entry import Command, Entry, Step
from greffe.domain.log.events import Event, Roll
from greffe.domain.log.steps import Played, in_force, last_recorded, step_for
from greffe.domain.log.taken_back import is_taken_back
from greffe.domain.table import AnyTable


def redecide(decision: AnyDecision, command: Command, plan: Plan) -> None:
    """Decide `command` among the plan's steps, or refuse, naming the first entry in the way."""
    past = decision.past
    is_sure = not past.table(past.head).unsure
    steps = in_force(past, plan.rewind.back_to) if is_sure else ()
    told = {step.entry.entry: step for step in steps}
    recorded = {} if is_sure else last_recorded(past, plan.rewind.back_to, past.head)
    if not command.plays:
        command.decide(decision)
    for entry in plan.steps:
        if entry.entry == decision.entry:
            command.decide(decision)
            decision.again.append(Step(entry.entry))
            continue
        before, again = decision.table, _decide_again(decision, entry)
        if entry.entry not in plan.free:
            if was := told.get(entry.entry):
                _check_tables(again, before, was)
            events = was.entry.events if was else recorded.get(entry.entry, entry.events)
            _check_milestones(again, entry, events)
        decision.table = again.table
        decision.again.append(step_for(entry, again.events))


def check_quotes(decision: AnyDecision, since: int) -> None:
    """A note plays no part, but needs whoever it quotes."""
    past = decision.past
    if not (gone := past.table(past.head).characters.keys() - decision.table.characters.keys()):
        return
    for entry in map(past.entry, range(since + 1, past.head + 1)):
        note = entry.find(Noted)
        if note and note.speaker in gone and not is_taken_back(past, entry.entry):
            raise _in_the_way(entry, Notice(Why.QUOTES_NOBODY))


@contextmanager
def without_guessing(decision: AnyDecision) -> Iterator[None]:
    """What is recorded rests on no blank. Nor does a refusal, which would name the wrong cause."""
    try:
        yield
    finally:
        if decision.guessing:
            raise Refusal(Why.SEALED_OTHERWISE)


def _decide_again(decision: AnyDecision, entry: Entry) -> AnyDecision:
    again = Decision(
        decision.game,
        decision.past,
        decision.table,
        RecordedCup(entry),
        entry.rules,
        entry=entry.entry,
        amends=entry.amends,
        supply=decision.supply,
    )
    try:
        with without_guessing(again):
            entry.command.decide(again)
    except Refusal as refusal:
        cause = refusal if refusal.reason is Why.OTHER_DICE else Notice(Why.WOULD_FAIL, why=refusal)
        raise _in_the_way(entry, cause) from None
    return again


def _check_tables(again: AnyDecision, before: AnyTable, was: Played) -> None:
    command, fallen = was.entry.command, again.game.fallen
    if command.rests_on(before) != command.rests_on(was.before):
        raise _in_the_way(was.entry, Notice(Why.RESTS_ON_IT))
    if fallen(again.table) - fallen(before) != fallen(was.after) - fallen(was.before):
        raise _in_the_way(was.entry, Notice(Why.OTHER_FALL))


def _check_milestones(again: AnyDecision, entry: Entry, was: Sequence[Event]) -> None:
    for of_rolls, reason in ((True, Why.OTHER_OUTCOME), (False, Why.OTHER_TRANSFORMATION)):
        if _milestones(again.events, of_rolls) != _milestones(was, of_rolls):
            raise _in_the_way(entry, Notice(reason))


def _milestones(events: Iterable[Event], of_rolls: bool) -> set[object]:
    return {event.milestone for event in events if isinstance(event, Roll) == of_rolls} - {None}


def _in_the_way(entry: Entry, cause: Notice) -> Refusal:
    return Refusal(Why.IN_THE_WAY, entry=entry.entry, cause=cause)
