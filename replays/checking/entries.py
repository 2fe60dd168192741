"""Checking entries one after another: their form, their chain, and their decisions."""

import re
from collections.abc import Container, Iterator

from greffe.domain.basics import proofs
from greffe.domain.campaign.characters import Found
from greffe.domain.decision import Supply
from greffe.domain.log import prose
from greffe.domain.log.entry import FORMAT, RULES_VERSION, Entry
from greffe.replays.checking.decisions import decide_again
from greffe.replays.checking.problems import Fault, Problem
from greffe.replays.storage.chain import fingerprint_in
from greffe.replays.storage.codec import UNREADABLE, encode, preamble, prose_in
from greffe.replays.storage.history import History, is_newer

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)


def check(
    history: History, last: int, supply: Supply, passed_over: Container[int] = ()
) -> Iterator[tuple[Entry, str]]:
    """Check the entries after `history`'s head, extending it, and raise the first `Problem`.

    Each sound one is yielded with its fingerprint. Those `passed_over` are not decided again.
    """
    numbers = range(history.head + 1, last + 1)
    previous = history.fingerprint(history.head)
    version = history.entry(history.head).rules if history.head else 1
    for number, line in zip(numbers, history.lines(numbers), strict=True):
        try:
            stand_in = history.codec.withheld(line) if history.log.withholds else None
            entry = stand_in or history.codec.entries.decode(line)
        except UNREADABLE:
            raise Problem(Fault.NEWER if is_newer(line) else Fault.UNREADABLE, number) from None
        if entry.entry != number:
            raise Problem(Fault.MISNUMBERED, number)
        if not stand_in:
            if entry.prev != previous:
                raise _broken_chain(history, number, last)
            _check_form(entry, version)
            _check_prose(entry, line)
            version = entry.rules
        elif number == 1:
            raise Problem(Fault.UNREADABLE, number)
        if number not in passed_over:
            decide_again(history, entry, supply)
        if entry.trail and entry.trail != history.next_trail():
            raise Problem(Fault.BAD_TRAIL, number)
        previous = fingerprint_in(history.log, line)
        history.extend(entry, previous)
        yield entry, previous


def check_chain(history: History, numbers: range) -> None:
    """Only that each of these entries names the one before it."""
    previous = history.fingerprint(numbers.start - 1)
    for number, line in zip(numbers, history.lines(numbers), strict=True):
        if _prev(line) != previous:
            raise _broken_chain(history, number, numbers.stop - 1)
        previous = proofs.fingerprint(line)


def _check_form(entry: Entry, earlier_version: int) -> None:
    number = entry.entry
    if entry.rules > RULES_VERSION:
        raise Problem(Fault.NEWER, number)
    due_format = FORMAT if number == 1 else None
    if entry.rules < 1 or entry.format != due_format or not _TIME.fullmatch(entry.at):
        raise Problem(Fault.UNREADABLE, number)
    if number == 1 and (entry.amends is not None or not isinstance(entry.command, Found)):
        raise Problem(Fault.UNREADABLE, number)
    if entry.rules < earlier_version:
        raise Problem(Fault.OLDER, number)
    if entry.rules == 1:
        sound = not (entry.trail or entry.salt or entry.by or entry.nonce or entry.again)
    else:
        sound = (
            proofs.is_hex(entry.trail)
            and proofs.is_hex(entry.salt, proofs.LINE_SALT_BYTES)
            and (not entry.nonce or proofs.is_hex(entry.nonce, proofs.NONCE_BYTES))
        )
    if not sound:
        raise Problem(Fault.UNREADABLE, number)


def _check_prose(entry: Entry, line: bytes) -> None:
    """Nothing but texts is outside the fingerprint, and the command refers to each of them."""
    if (beside := prose_in(line)) is None or beside != entry.prose:
        raise Problem(Fault.UNREADABLE, entry.entry)
    if not entry.prose:
        return
    texts = entry.texts
    is_due = len(texts) == len(entry.prose) and texts.keys() <= set(prose.texts_in(entry.command))
    if entry.rules < prose.SINCE or not is_due:
        raise Problem(Fault.BAD_TEXT, entry.entry)
    # A key that is given twice would hide other words, which a decoder passes over.
    if proofs.parts(line)[1] != encode(beside):
        raise Problem(Fault.UNREADABLE, entry.entry)


def _broken_chain(history: History, number: int, last: int) -> Problem:
    """Blame the entry before, unless this one's own line has changed too, as the next one shows."""
    line, *following = history.lines(range(number, min(number + 1, last) + 1))
    changed_too = any(_prev(later) not in ("", proofs.fingerprint(line)) for later in following)
    if number == 1 or changed_too:
        return Problem(Fault.BROKEN_CHAIN, number)
    return Problem(Fault.ALTERED, number - 1)


def _prev(line: bytes) -> str | None:
    try:
        return preamble(line).prev
    except UNREADABLE:
        return None
