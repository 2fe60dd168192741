"""Deciding an entry again, from its command, its dice and the state before it."""

from collections.abc import Sequence

from msgspec import Struct

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.campaign.free_dice import RollShown
from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.domain.campaign.mending.rewording import Reworded
from greffe.domain.campaign.notes import Noted
from greffe.domain.campaign.seals import SealOpened
from greffe.domain.campaign.sessions import SessionEnded, SessionStarted
from greffe.domain.deciding.decider import Undecidable, decide
from greffe.domain.deciding.plans import Plan
from greffe.domain.decision import Supply
from greffe.domain.dice.cup import ChainCup
from greffe.domain.dice.ledger import ChainAnchored, DiceThrown, WordGiven
from greffe.domain.log.entry import RULES_VERSION, Entry, Permanence, Throw
from greffe.domain.log.events import Event, Opened, Retracted, Rewind, Struck, Voided
from greffe.projections.moments import Moment
from greffe.projections.wording.rolls import roll_of
from greffe.replays.checking.problems import Fault, Problem
from greffe.replays.storage.codec import encode
from greffe.replays.storage.history import History

_BEYOND_THE_TABLE = (
    *(Rewind, Retracted, Struck, Reworded, Noted, Disputed, Ruled, SealOpened, RollShown),
    *(SessionStarted, SessionEnded, ChainAnchored, WordGiven, DiceThrown),
)


class _PublishedLinks(Struct, frozen=True):
    """The links as an entry gives them. The cup then checks that they follow from the anchor."""

    entry: Entry

    def link(self, chain: int, index: int) -> str:
        if index == 0:
            anchored = self.entry.find(ChainAnchored)
            return anchored.anchor if anchored else ""
        thrown = self.entry.find(DiceThrown)
        return thrown.draw.link if thrown and thrown.draw else ""


def decide_again(history: History, entry: Entry, supply: Supply) -> None:
    number = entry.entry
    try:
        try:
            decision = decide(
                history.game,
                history,
                history.ledger(history.head),
                _PublishedLinks(entry),
                entry.command,
                version=entry.rules or RULES_VERSION,
                amends=entry.amends,
                last_word=entry.last_word,
                advising=False,
                supply=supply,
            )
        except Undecidable as undecidable:
            _check_undecidable(history, entry, undecidable.plan)
            return
    except Refusal as refusal:
        raise _refused(entry, refusal) from None
    _compare(entry, entry.events, decision.events)
    void = entry.find(Voided)
    misdirected = entry.amends is not None and not (void and void.entry == entry.amends)
    if misdirected or entry.session != decision.table.current_session:
        raise Problem(Fault.BAD_EVENTS, number)
    if (entry.again or decision.again) and encode(entry.again) != encode(decision.again):
        raise Problem(Fault.BAD_EVENTS, number)


def _check_undecidable(history: History, entry: Entry, plan: Plan | None) -> None:
    """An entry that rests on a withheld one counts only once a correction decides it again.

    Until then it must touch nothing but the table, and its dice must be the next ones.
    """
    command, table, ledger = entry.command, history.now, history.ledger(history.head)
    if command.permanence is Permanence.FINAL:
        raise Problem(Fault.NOT_TAKEN_BACK, entry.entry)
    due: list[Event] = [plan.rewind] if plan else []
    if isinstance(command, Throw):
        if (thrown := entry.find(DiceThrown)) is None:
            raise Problem(Fault.BAD_FACES, entry.entry)
        limits.check_range(Noun.DICE, len(thrown.sides), 1, limits.DICE)
        for sides in thrown.sides:
            limits.check_range(Noun.SIDES, sides, 1, limits.SIDES)
        earlier = history.entry(entry.amends).find(DiceThrown) if entry.amends else None
        cup = ChainCup(ledger, _PublishedLinks(entry), earlier, entry.last_word)
        due += cup.throw(thrown.sides, command.dice)[1]
    _compare(entry, [event for event in entry.events if isinstance(event, _BEYOND_THE_TABLE)], due)
    steps = [step.entry for step in plan.steps] if plan else []
    as_planned = entry.is_withheld or [step.entry for step in entry.again] == steps
    as_planned = as_planned and entry.rewind == (plan.rewind if plan else None)
    shown = _shows_its_dice(Moment(entry, table, table, ledger))
    if not as_planned or not shown or entry.session != table.current_session:
        raise Problem(Fault.BAD_EVENTS, entry.entry)


def _shows_its_dice(moment: Moment) -> bool:
    """Whether the roll that an entry tells, if any, is made of the faces that it threw."""
    thrown = moment.entry.find(DiceThrown)
    try:
        roll = roll_of(moment)
    except (LookupError, ValueError, Refusal):
        return False
    if thrown is None or roll is None:
        return thrown is None and roll is None
    own = tuple(die.face for die in roll.dice if die.entry == moment.number)
    return own == thrown.faces and all(1 <= die.entry <= moment.number for die in roll.dice)


def _compare(entry: Entry, recorded: Sequence[Event], due: Sequence[Event]) -> None:
    if encode(recorded) != encode(due):  # Python would take true for 1.
        if _opened(recorded) != _opened(due):
            raise Problem(Fault.BAD_VALUE, entry.entry)
        thrown = next((event for event in due if isinstance(event, DiceThrown)), None)
        raise Problem(_difference(entry.find(DiceThrown), thrown), entry.entry)


def _opened(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if isinstance(event, Opened)]


def _refused(entry: Entry, refusal: Refusal) -> Problem:
    if refusal.reason is Why.SEAL_MISMATCH:
        return Problem(Fault.BAD_SEAL, entry.entry)
    if refusal.reason is Why.SEALED_OTHERWISE:
        return Problem(Fault.BAD_VALUE, entry.entry)
    if refusal.reason is Why.BAD_PROOF and entry.find(DiceThrown):
        return Problem(Fault.BAD_LINK, entry.entry)
    return Problem(Fault.REFUSED, entry.entry, refusal)


def _difference(recorded: DiceThrown | None, due: DiceThrown | None) -> Fault:
    if recorded and due and recorded.draw != due.draw:
        return Fault.BAD_LINK
    if recorded and due and recorded.faces != due.faces:
        return Fault.BAD_FACES
    return Fault.BAD_EVENTS
