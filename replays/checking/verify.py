"""Verifying a whole log, from its first entry and without a snapshot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain

from msgspec import Struct

from greffe.domain.campaign.seals import Sealed, SealOpened, opens
from greffe.domain.dice import proofs
from greffe.domain.dice.ledger import ChainAnchored, DiceThrown
from greffe.domain.log.entry import NO_PREVIOUS, Entry
from greffe.domain.log.taken_back import is_taken_back
from greffe.projections.describe.notices import word
from greffe.projections.text.language import N_, _
from greffe.replays.checking.entries import check
from greffe.replays.checking.problems import Fault, Problem
from greffe.replays.errors import GreffeError
from greffe.replays.storage.chain import line_of
from greffe.replays.storage.codec import UNREADABLE
from greffe.replays.storage.history import History, is_newer
from greffe.replays.storage.opening import CampaignFile, LogFile
from greffe.replays.storage.players_log import SAVED_AGAIN, PlayersLog
from greffe.replays.storage.store import Stream

_FAULTS = {
    Fault.UNREADABLE: N_("it is cut short or garbled, and cannot be read as an entry."),
    Fault.SAVED_AGAIN: SAVED_AGAIN,
    Fault.NEWER: N_("it comes from a newer greffe. Upgrade greffe to check it."),
    Fault.MISNUMBERED: N_("it bears another number: an entry is missing, doubled or out of order."),
    Fault.ALTERED: N_("it was altered: the next entry does not hold its hash."),
    Fault.LAST_ALTERED: N_(
        "it is not the last entry that was written: it was altered, or later ones are lost."
    ),
    Fault.BROKEN_CHAIN: N_("the chain is broken: it does not hold the hash of the entry before."),
    Fault.BAD_TRAIL: N_("its trail is wrong: an earlier line is not what it claims to be."),
    Fault.OLDER: N_("it follows older rules than an entry before it."),
    Fault.NOT_TAKEN_BACK: N_(
        "it is withheld, or rests on a line that is, and nothing takes that back."
    ),
    Fault.BAD_LINK: N_("its dice link is not the next one of the session's anchor."),
    Fault.BAD_FACES: N_("its faces do not follow from its dice link or its declared dice."),
    Fault.BAD_SEAL: N_("the secret that it reveals does not open the seal."),
    Fault.REFUSED: N_("the rules refuse its command. {refusal}"),
    Fault.BAD_EVENTS: N_("its events do not follow from its command."),
    Fault.MISFILED: N_("the file's index has it under the wrong bookmark."),
    Fault.FINGERPRINT: N_(
        "the log ends here without passing through the fingerprint: it is cut short, rewritten, or"
        " of another campaign."
    ),
    Fault.SCREEN: N_("the screen was altered at or after this point."),
    Fault.SCREEN_SEAL: N_("the screen does not hold the secret under its seal."),
    Fault.SCREEN_SEED: N_("the screen does not hold the seed of its anchor."),
    Fault.FILE: N_("SQLite finds the file damaged. Go back to a backup."),
}


class Report(Struct):
    """`kept_at` is the entry at which the log passes through the fingerprint asked for.

    That fingerprint vouches for the entries from `covers_from` up to there.
    """

    entries: int
    fingerprint: str
    problem: Problem | None = None
    kept_at: int | None = None
    covers_from: int | None = None
    withheld: list[int] = []
    drawn: int = 0
    declared: int = 0
    seals_opened: int = 0
    seeded_sessions: int = 0
    screen_checked: bool = False

    def count(self, entry: Entry) -> None:
        for event in entry.events:
            if type(event) is DiceThrown:
                self.drawn += event.draw is not None
                self.declared += event.declared > event.carried
            elif type(event) is SealOpened:
                self.seals_opened += 1
            elif type(event) is ChainAnchored:
                self.seeded_sessions += event.seeded and event.chain == 0


def verify(
    source: LogFile, kept: str = "", progress: Callable[[int], object] | None = None
) -> Report:
    """Stops at the first problem, since all that follows rests on it."""
    head = source.history.head
    report = Report(head, "")
    fresh = History(source.history.log, source.history.codec, 0)
    filing = source.store.table.bookmarks(head) if isinstance(source, CampaignFile) else None
    try:
        with suppress(GreffeError):  # A missing line is named below, in its turn.
            report.fingerprint = source.history.fingerprint(head)
        for checked in check(fresh, head):
            if filing and next(filing, None) != checked.entry.bookmark:
                raise Problem(Fault.MISFILED, fresh.head)
            if isinstance(source, CampaignFile):
                _check_backing(source, checked.entry, fresh.now.campaign)
            if checked.entry.is_withheld:
                report.withheld.append(fresh.head)
            if kept and checked.fingerprint.startswith(kept):
                report.kept_at = fresh.head
                # Without a trail, a line vouches only for the one before it.
                hidden = 0 if checked.entry.trail else max(report.withheld, default=0)
                report.covers_from = hidden + 1
            report.count(checked.entry)
            if progress:
                progress(1)
        for number in report.withheld:
            if not is_taken_back(fresh, number):
                raise Problem(Fault.NOT_TAKEN_BACK, number)
        if kept and report.kept_at is None:
            raise Problem(Fault.FINGERPRINT, head)
        if isinstance(source, CampaignFile):
            if _is_disowned(source.store.table, head):
                raise Problem(Fault.LAST_ALTERED, head)
            with _blaming(Fault.SCREEN, head):
                _check_screen(source)
            report.screen_checked = True
    except Problem as problem:
        report.problem = _explained(problem, source)
    except GreffeError as error:
        if error.code != "damaged":
            raise
        report.problem = Problem(Fault.UNREADABLE, fresh.head + 1)
    return report


def describe(problem: Problem, source: LogFile) -> str:
    fault = _(_FAULTS[problem.fault], refusal=word(problem.refusal) if problem.refusal else "")
    if isinstance(source, CampaignFile):
        return _("Entry {entry}: {fault}", entry=problem.entry, fault=fault)
    line = line_number(source, problem.entry)
    return _("Entry {entry} (line {line}): {fault}", entry=problem.entry, line=line, fault=fault)


def line_number(source: LogFile, entry: int) -> int:
    log = source.history.log
    return log.line_number(entry) if isinstance(log, PlayersLog) else entry


def _explained(problem: Problem, source: LogFile) -> Problem:
    """A line that an editor wrote again has another hash, which is not the GM's doing."""
    log = source.history.log
    if isinstance(log, PlayersLog) and problem.fault is not Fault.NEWER:
        for number in range(max(problem.entry - 1, 1), min(problem.entry, log.head) + 1):
            if log.was_saved_again(number):
                return Problem(Fault.SAVED_AGAIN, number)
    return problem


def problem_keys(problem: Problem, source: LogFile) -> dict[str, object]:
    code = problem.fault.name.lower()
    return {"entry": problem.entry, "code": code, "message": describe(problem, source)}


def _check_backing(campaign: CampaignFile, entry: Entry, campaign_id: str) -> None:
    """The screen must hold the secret of each seal, and the seed of each anchor."""
    for event in entry.events:
        if isinstance(event, Sealed):
            with _blaming(Fault.SCREEN_SEAL, entry.entry):
                kept = campaign.screen.kept(entry.entry)
            if not opens(event, campaign_id, entry.entry, kept.salt, kept.secret):
                raise Problem(Fault.SCREEN_SEAL, entry.entry)
        elif type(event) is ChainAnchored:
            with _blaming(Fault.SCREEN_SEED, entry.entry):
                seed = campaign.screen.seed(entry.session)
            if proofs.chain(seed, event.chain)[0].hex() != event.anchor:
                raise Problem(Fault.SCREEN_SEED, entry.entry)


@contextmanager
def _blaming(fault: Fault, entry: int) -> Iterator[None]:
    try:
        yield
    except GreffeError as error:
        if error.code != "damaged":
            raise
        raise Problem(fault, entry) from error


def _is_disowned(stream: Stream, head: int) -> bool:
    """Whether the last line is not the one that was last appended."""
    return head > 0 and stream.vouches(head, line_of(stream, head)) is False


def _check_screen(campaign: CampaignFile) -> None:
    history, stream, head = campaign.history, campaign.screen.stream, campaign.screen.head
    previous, after = NO_PREVIOUS, 1
    lines = chain.from_iterable(stream.pages(range(1, head + 1)))
    for number, (line, bookmark) in enumerate(zip(lines, stream.bookmarks(head), strict=False), 1):
        try:
            entry = history.codec.secrets.decode(line)
        except UNREADABLE:
            raise Problem(Fault.NEWER if is_newer(line) else Fault.SCREEN, after) from None
        chained = (entry.entry, entry.prev, entry.event.bookmark) == (number, previous, bookmark)
        if not chained or not after <= entry.after <= history.head:
            raise Problem(Fault.SCREEN, after)
        previous, after = proofs.fingerprint(line), entry.after
    if _is_disowned(stream, head):
        raise Problem(Fault.SCREEN, after)
    if not campaign.store.is_sound():
        raise Problem(Fault.FILE, history.head)
