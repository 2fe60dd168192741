"""The players' log, exported or served: the stored lines, without what was taken back."""

from collections.abc import Iterator

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Notice, Why
from greffe.domain.campaign.mending.rewording import Retitle, Reword, new_words, words_of
from greffe.domain.campaign.mending.withholding import is_withheld_whole, standing_for
from greffe.domain.log import prose
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Reference, about
from greffe.domain.log.taken_back import is_taken_back, sequels
from greffe.domain.log.withheld import WithheldLine
from greffe.replays.storage.codec import encode
from greffe.replays.storage.history import History

_LISTED = 20


def pages(history: History, after: int = 0) -> Iterator[list[bytes]]:
    """The lines after an entry, each with its end."""
    touched = _touched(history, after)
    for page in history.chained_pages(range(after + 1, history.head + 1)):
        yield [
            _line(history, number, line, number in touched) + b"\n"
            for number, line in enumerate(page, after + 1)
        ]
        after += len(page)


def older_words(history: History) -> list[Notice]:
    """Names the entries from before version 3 whose lines keep words that no longer stand."""
    if history.entry(1).rules >= prose.SINCE:
        return []
    entries = map(history.entry, sorted(_touched(history, 0)))
    left: list[object] = [entry.entry for entry in entries if _keeps_old_words(history, entry)]
    listed = [*left[:_LISTED], "…"] if len(left) > _LISTED else left
    return [Notice(Why.OLDER_WORDS, entries=listed)] if left else []


def _line(history: History, number: int, line: bytes, is_touched: bool) -> bytes:
    has_prose = proofs.parts(line)[1] != b"[]" or b'"%d:' % number in line
    if not is_touched and not has_prose:
        return line
    entry = history.decoded(line, number)
    if entry.is_withheld:
        return line
    if is_touched and is_withheld_whole(history, entry):
        return encode(WithheldLine.of(entry, history.fingerprint(number)))
    # No hash vouches for the prose as it is stored, so a damaged text would pass for a forged one.
    due = {text for text in prose.texts_in(entry.command) if prose.owner_of(text) == number}
    is_short = entry.rules >= prose.SINCE and not history.log.withholds and due - entry.texts.keys()
    if is_short or entry.texts.keys() - due:
        raise history.damaged(number)
    if not is_touched and not isinstance(entry.command, Reword | Retitle):
        return line
    standing = (ref for ref in entry.texts if standing_for(history, entry, ref) == ref)
    kept = set(standing)
    return proofs.with_prose(line, encode([p for p in entry.prose if p.reference(number) in kept]))


def _touched(history: History, after: int) -> set[int]:
    """The entries after one that others touch, and those others. No more can have lost a word."""
    if after >= history.head:
        return set()
    touched = set(history.struck())
    for entry in history.each_filed(about(after + 1), about(history.head)):
        touched.update([entry.entry], (event.entry for event in entry.all(Reference)))
    return touched


def _keeps_old_words(history: History, entry: Entry) -> bool:
    if entry.rules >= prose.SINCE or entry.is_withheld or is_withheld_whole(history, entry):
        return False
    number, words = entry.entry, words_of(entry.command)
    if isinstance(command := entry.command, Reword | Retitle):
        now = new_words(history, history.about(command.entry)).get(command.entry)
        return now != words or is_taken_back(history, command.entry)
    if not is_taken_back(history, number):
        return bool(words) and number in new_words(history, history.about(number))
    heirs = (later for later in sequels(history, number) if not is_taken_back(history, later.entry))
    return bool(words) and all(words_of(heir.command) != words for heir in heirs)
