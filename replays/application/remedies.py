"""What to do instead of an action that is refused, as other actions."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal, ScreenWhy, Why
from greffe.domain.campaign.mending import corrections
from greffe.domain.campaign.mending.disputes import Dispute, Verdict
from greffe.domain.campaign.mending.rewording import wording_of
from greffe.domain.campaign.notes import Note
from greffe.domain.campaign.scenes import Enter, Excuse
from greffe.domain.campaign.sessions import EndSession
from greffe.domain.deciding.decider import decide, suppose
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.games import part_of
from greffe.domain.log.entry import RULES_VERSION, Command, Entry, Permanence
from greffe.domain.log.taken_back import is_taken_back, voided_by
from greffe.domain.table import AnyTable
from greffe.projections.wording import games
from greffe.replays.actions.action import AnyAction, Several
from greffe.replays.actions.corrections import Amend, Reword, Strike, Undo
from greffe.replays.actions.notebook import RevealNote, SendWhisper
from greffe.replays.actions.seals import OpenSession
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Obstacle
from greffe.replays.storage.history import History

_OF_A_CORRECTION = (
    *(Why.IN_THE_WAY, Why.NOTHING_TO_CORRECT, Why.NEVER_CORRECTED, Why.ENTRY_VOIDED, Why.STRUCK),
    *(Why.ANOTHER_KIND, Why.CANNOT_MOVE, Why.STILL_STANDS, Why.NEVER_WITHHELD),
)


def add_remedies(refusal: Refusal, action: AnyAction, recorder: Recorder) -> None:
    """Give this action's refusal its remedies, but none that its sender has no right to."""
    seat, table = recorder.by, recorder.history.now
    if not refusal.remedies:
        found = _remedies(refusal, action, recorder)
        refusal.remedies = [one for one in found if not seat or one.open_to(seat, table)]
    if refusal.remedies:
        refusal.facts["cast"] = {one.id: one.name for one in table.active}


def _remedies(refusal: Refusal, action: AnyAction, recorder: Recorder) -> list[AnyAction]:
    history = recorder.history
    match refusal.reason, action:
        case Why.NO_SESSION, _:
            return [OpenSession()]
        case _, Several():
            return []  # The table that refused it holds entries that are about to be dropped.
        case Why.SESSION_OPEN, OpenSession():
            return [EndSession()]
        case Why.NOTHING_TO_RESUME, OpenSession() as start:
            return [replace(start, resume=False)]
        case Why.ALREADY_ABSENT, Excuse(who=who):
            return [Enter(who)]
        case Why.NOT_DISPUTED, Verdict(entry=entry):
            return [Dispute(entry, "")]
        case ScreenWhy.WHISPER_WAITS, RevealNote(number):
            return [SendWhisper(number)]
        case Why.REWORD_AGAIN, Amend(inner):
            return [inner]
        case (Why.STRUCK, Strike()) | (Why.ENTRY_VOIDED, Undo()):
            return []
        case Why.FROM_A_SEAT, Undo() | Amend() as correction if isinstance(refusal, Obstacle):
            return [replace(correction, entry=n) for n in _choices(refusal, correction, recorder)]
        case Why.LAST_IS_SECRET, Amend(inner) as amend:
            other = _latest_of_its_kind(history, refusal)
            return [replace(amend, entry=other) if other else Several((Undo(), inner))]
    if refusal.reason in _OF_A_CORRECTION and (
        isinstance(refusal, Obstacle) or refusal.reason is Why.ANOTHER_KIND
    ):
        return [next(_ways_round(refusal, action, recorder))]
    own = part_of(history.game.name, "greffe.replays.actions.{game}").remedy(refusal, action)
    return [own] if own and (not isinstance(own, Command) or _works(recorder, own)) else []


def _choices(refusal: Obstacle, correction: Undo | Amend[Any], recorder: Recorder) -> list[int]:
    """The seat's entry and the GM's own last one, as far as this correction suits them."""
    history = recorder.history
    last = history.entry(_entry_of(refusal))
    if isinstance(correction, Amend):
        alike = (
            entry for entry in _in_reach(history) if entry.command.kind == refusal.command.kind
        )
        own = next((entry for entry in alike if entry.by is None), None)
        return [e.entry for e in (last, own) if e and e.command.kind == refusal.command.kind]
    own = next((entry for entry in _in_reach(history) if entry.by is None), None)
    return [e.entry for e in (last, own) if e and _can_undo(recorder, e.entry)]


def _ways_round(refusal: Refusal, action: AnyAction, recorder: Recorder) -> Iterator[AnyAction]:
    """For a correction that cannot be made, the best first. The last always works."""
    history, reason = recorder.history, refusal.reason
    number = _entry_of(refusal)
    if isinstance(refusal, Obstacle):
        command = refusal.command
        number = refusal.amends or command.precedes or getattr(command, "entry", None) or number
    target = history.entry(number)

    if isinstance(action, Amend):
        if reason is Why.ANOTHER_KIND and (other := _latest_of_its_kind(history, refusal)):
            yield replace(action, entry=other)
        if reason in (Why.ANOTHER_KIND, Why.CANNOT_MOVE) and _can_undo(recorder, number):
            yield Several((Undo(number), action.action))
    if reason is Why.STILL_STANDS and _can_undo(recorder, number):
        yield Several((Undo(number), action))
    if reason is Why.ENTRY_VOIDED and (by := voided_by(history, number)):
        if isinstance(action, Amend) and history.entry(by).amends:
            yield replace(action, entry=by)
        if _can_undo(recorder, by):
            yield Undo(by)

    is_blocked = reason in (Why.IN_THE_WAY, Why.NOTHING_TO_CORRECT)
    can_clear = reason is Why.IN_THE_WAY and _can_undo(recorder, _entry_of(refusal))
    goes_with_it = (
        can_clear
        and isinstance(action, Undo)
        and any(reroll.entry == _entry_of(refusal) for reroll in _rerolls(history, target))
    )
    if (
        is_blocked
        and not goes_with_it
        and isinstance(refusal, Obstacle)
        and (fixes := _fixes(refusal, target, recorder))
    ):
        yield Several(tuple(fixes)) if len(fixes) > 1 else fixes[0]
    if can_clear:
        again = replace(action, entry=number) if isinstance(action, Undo | Amend) else action
        yield Several((Undo(_entry_of(refusal)), again))

    if not is_taken_back(history, number):
        if is_blocked and target.command.permanence is Permanence.NOTE:
            yield Strike(number) if isinstance(action, Undo) else Reword(number, "")
        if (field := wording_of(target.command)) and (field == "title" or not is_blocked):
            yield Reword(number, "")
    yield Note("", after=number)


def _fixes(refusal: Obstacle, target: Entry, recorder: Recorder) -> list[Command]:
    """The commands that would make up, from now on, for what an entry did and should have."""
    history, command = recorder.history, refusal.command
    was = history.moment(target.entry).own
    due = was.before
    try:
        # What an earlier fix has made up for is the GM's to know.
        amended = history.amended_into_fixes(range(target.entry, target.entry + 1))
        touching = (*history.about(target.entry), *amended)
        if command.precedes or any(later.find(corrections.Fixing) for later in touching):
            return []
        if not isinstance(command, corrections.Undo):
            table = replace(was.before, in_session=True)
            thrown = target.find(DiceThrown)
            due = suppose(history.game, history, table, command, thrown, refusal.supply).table
    except Refusal:
        return []
    done = was.after
    for reroll in _rerolls(history, target):
        done = _after(history, done, reroll, refusal)
        if not isinstance(command, corrections.Undo):
            due = _after(history, due, reroll, refusal)
    fixes = games.audit(history.game.name).fixes(done, due, history.now, target.entry)
    return [fix for fix in fixes if _works(recorder, fix)]


def _rerolls(history: History, roll: Entry) -> Iterator[Entry]:
    """Those that threw some of a roll's dice again, and have not been made up for."""
    for later in history.about(roll.entry) if roll.command.is_roll else ():
        stands = not is_taken_back(history, later.entry)
        is_fixed = any(one.find(corrections.Fixing) for one in history.about(later.entry))
        if later.command.is_roll and not later.command.precedes and stands and not is_fixed:
            yield later


def _after(history: History, table: AnyTable, reroll: Entry, refusal: Obstacle) -> AnyTable:
    """The same table, if the rules would not have allowed that roll on it."""
    thrown = reroll.find(DiceThrown)
    with suppress(Refusal):
        table = suppose(history.game, history, table, reroll.command, thrown, refusal.supply).table
    return table


def _can_undo(recorder: Recorder, entry: int) -> bool:
    return _works(recorder, corrections.Undo(entry=entry))


def _works(recorder: Recorder, command: Command) -> bool:
    history, supply = recorder.history, recorder.screen.opening
    ledger = history.ledger(history.head)
    try:
        decide(
            history.game, history, ledger, recorder, command, version=RULES_VERSION, supply=supply
        )
    except Refusal:
        return False
    return True


def _entry_of(refusal: Refusal) -> int:
    return int(str(refusal.facts["entry"]))


def _latest_of_its_kind(history: History, refusal: Refusal) -> int | None:
    """A command that is refused behind the screen has no entry of its kind."""
    kind = refusal.command.kind if isinstance(refusal, Obstacle) else None
    return next((entry.entry for entry in _in_reach(history) if entry.command.kind == kind), None)


def _in_reach(history: History) -> Iterator[Entry]:
    """The entries that stand since the last one at which corrections stop, the latest first."""
    for entry in map(history.entry, range(history.head, 0, -1)):
        if entry.command.permanence is Permanence.FINAL:
            return
        passed_over = entry.command.permanence is Permanence.PASSED_OVER
        is_undo = isinstance(entry.command, corrections.Undo)
        if not (passed_over or is_undo or is_taken_back(history, entry.entry)):
            yield entry
