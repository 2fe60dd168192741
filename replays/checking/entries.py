"""Checking entries: each is decided again from its command, its dice and the state before it."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.characters import Found
from greffe.domain.decider import decide
from greffe.domain.dice import proofs
from greffe.domain.dice.ledger import ChainAnchored, DiceThrown
from greffe.domain.log.entry import FORMAT, RULES_VERSION, Entry
from greffe.domain.log.events import Voided
from greffe.replays.storage.codec import UNREADABLE, encode, preamble
from greffe.replays.storage.history import History, is_newer

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)


class Fault(Enum):
    UNREADABLE = auto()
    NEWER = auto()
    MISNUMBERED = auto()
    ALTERED = auto()
    LAST_ALTERED = auto()
    BROKEN_CHAIN = auto()
    BAD_LINK = auto()
    BAD_FACES = auto()
    BAD_SEAL = auto()
    REFUSED = auto()
    BAD_EVENTS = auto()
    MISFILED = auto()
    FINGERPRINT = auto()
    SCREEN = auto()
    SCREEN_SEAL = auto()
    SCREEN_SEED = auto()
    FILE = auto()


class Problem(Exception):
    def __init__(self, fault: Fault, entry: int, refusal: Refusal | None = None) -> None:
        self.fault = fault
        self.entry = entry
        self.refusal = refusal


class Checked(Struct, frozen=True):
    entry: Entry
    fingerprint: str


class _PublishedLinks(Struct, frozen=True):
    """The links as an entry gives them. The cup then checks that they follow from the anchor."""

    entry: Entry

    def link(self, chain: int, index: int) -> str:
        if index == 0:
            anchored = self.entry.find(ChainAnchored)
            return anchored.anchor if anchored else ""
        thrown = self.entry.find(DiceThrown)
        return thrown.draw.link if thrown and thrown.draw else ""


def check(history: History, last: int) -> Iterator[Checked]:
    """Check the entries after `history`'s head, extending it, and raise the first `Problem`."""
    numbers = range(history.head + 1, last + 1)
    previous = history.fingerprint(history.head)
    for number, line in zip(numbers, history.lines(numbers), strict=True):
        try:
            entry = history.codec.entries.decode(line)
        except UNREADABLE:
            raise Problem(Fault.NEWER if is_newer(line) else Fault.UNREADABLE, number) from None
        if entry.entry != number:
            raise Problem(Fault.MISNUMBERED, number)
        if entry.prev != previous:
            raise _broken_chain(history, number, last)
        _decide_again(history, entry)
        history.extend(entry)
        previous = proofs.fingerprint(line)
        yield Checked(entry, previous)


def check_chain(history: History, numbers: range) -> None:
    """Only that each of these entries names the one before it."""
    previous = history.fingerprint(numbers.start - 1)
    for number, line in zip(numbers, history.lines(numbers), strict=True):
        if _prev(line) != previous:
            raise _broken_chain(history, number, numbers.stop - 1)
        previous = proofs.fingerprint(line)


def _decide_again(history: History, entry: Entry) -> None:
    number = entry.entry
    if entry.rules > RULES_VERSION:
        raise Problem(Fault.NEWER, number)
    due_format = FORMAT if number == 1 else None
    if entry.rules < 1 or entry.format != due_format or not _TIME.fullmatch(entry.at):
        raise Problem(Fault.UNREADABLE, number)
    if number == 1 and (entry.amends is not None or not isinstance(entry.command, Found)):
        raise Problem(Fault.UNREADABLE, number)
    try:
        decision = decide(
            history.game,
            history,
            history.ledger(history.head),
            _PublishedLinks(entry),
            entry.command,
            version=entry.rules,
            amending=entry.amends is not None,
            advising=False,
        )
    except Refusal as refusal:
        raise _refused(entry, refusal) from None
    if encode(entry.events) != encode(decision.events):  # Python would take true for 1.
        due = next((event for event in decision.events if isinstance(event, DiceThrown)), None)
        raise Problem(_difference(entry.find(DiceThrown), due), number)
    void = entry.find(Voided)
    misdirected = entry.amends is not None and not (void and void.entry == entry.amends)
    if misdirected or entry.session != decision.table.current_session:
        raise Problem(Fault.BAD_EVENTS, number)


def _refused(entry: Entry, refusal: Refusal) -> Problem:
    if refusal.reason is Why.SEAL_MISMATCH:
        return Problem(Fault.BAD_SEAL, entry.entry)
    if refusal.reason is Why.BAD_PROOF and entry.find(DiceThrown):
        return Problem(Fault.BAD_LINK, entry.entry)
    return Problem(Fault.REFUSED, entry.entry, refusal)


def _difference(recorded: DiceThrown | None, due: DiceThrown | None) -> Fault:
    if recorded and due and recorded.draw != due.draw:
        return Fault.BAD_LINK
    if recorded and due and recorded.faces != due.faces:
        return Fault.BAD_FACES
    return Fault.BAD_EVENTS


def _broken_chain(history: History, number: int, last: int) -> Problem:
    """Blame the entry before, unless this one's own line has changed too, as the next one shows."""
    line, *following = history.lines(range(number, min(number + 1, last) + 1))
    changed_too = any(_prev(later) != proofs.fingerprint(line) for later in following)
    if number == 1 or changed_too:
        return Problem(Fault.BROKEN_CHAIN, number)
    return Problem(Fault.ALTERED, number - 1)


def _prev(line: bytes) -> str | None:
    try:
        return preamble(line).prev
    except UNREADABLE:
        return None
