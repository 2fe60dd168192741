"""Verifying a whole log, from its first entry and without a snapshot."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from itertools import chain

from msgspec import Struct

from greffe.domain.basics import proofs
from greffe.domain.campaign.characters import CharacterAdded, CharacterEdited
from greffe.domain.campaign.mending.withholding import standing_for
from greffe.domain.campaign.seals import Sealed, SealOpened, opens
from greffe.domain.dice.ledger import ChainAnchored, DiceThrown
from greffe.domain.log import prose
from greffe.domain.log.entry import NO_PREVIOUS, Entry
from greffe.domain.log.taken_back import is_taken_back
from greffe.projections.text.language import _
from greffe.projections.wording.refusals import word
from greffe.replays.checking.entries import check
from greffe.replays.checking.openings import supply_of
from greffe.replays.checking.pictures import check_pictures, check_secret_pictures
from greffe.replays.checking.problems import Fault, Problem
from greffe.replays.errors import GreffeError
from greffe.replays.storage.chain import line_of
from greffe.replays.storage.codec import UNREADABLE
from greffe.replays.storage.history import History, is_newer
from greffe.replays.storage.opening import CampaignFile, LogFile
from greffe.replays.storage.players_log import PlayersLog
from greffe.replays.storage.store import StoredLog


class Report(Struct):
    """`kept_at` is the entry at which the log passes through the fingerprint asked for.

    That fingerprint vouches for the entries from `covers_from` up to there. `withheld` has the
    entries whose words are left out.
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
    whole_lines: set[int] = set()
    try:
        with suppress(GreffeError):  # A missing line is named below, in its turn.
            report.fingerprint = source.history.fingerprint(head)
        for entry, fingerprint in check(fresh, head, supply_of(source)):
            if filing and next(filing, None) != entry.bookmark:
                raise Problem(Fault.MISFILED, fresh.head)
            if isinstance(source, CampaignFile):
                _check_backing(source, entry, fresh.now.campaign)
                check_pictures(source.store.album, entry)
            if entry.is_withheld:
                whole_lines.add(fresh.head)
            if entry.is_withheld or _missing(entry, whole_lines):
                report.withheld.append(fresh.head)
            if kept and fingerprint.startswith(kept):
                report.kept_at = fresh.head
                # Without a trail, a line vouches only for the one before it.
                hidden = 0 if entry.trail else max(whole_lines, default=0)
                report.covers_from = hidden + 1
            report.count(entry)
            if progress:
                progress(1)
        for number in report.withheld:
            _check_left_out(fresh, fresh.entry(number), whole_lines)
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
    fault = _(problem.fault.value, refusal=word(problem.refusal) if problem.refusal else "")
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


def _missing(entry: Entry, whole_lines: Container[int]) -> set[str]:
    """An entry's references whose words are not on its own line, or are on a withheld one."""
    texts = prose.texts_in(entry.command) if entry.rules >= prose.SINCE else []
    due = {text for text in texts if (n := prose.owner_of(text)) == entry.entry or n in whole_lines}
    return due - entry.texts.keys() if due else due


def _check_left_out(history: History, entry: Entry, whole_lines: Container[int]) -> None:
    """As the log stands at its last line. The GM's file leaves nothing out."""
    if entry.is_withheld and not is_taken_back(history, entry.entry):
        raise Problem(Fault.NOT_TAKEN_BACK, entry.entry)
    for reference in _missing(entry, whole_lines):
        if prose.owner_of(reference) == entry.entry:
            stands = standing_for(history, entry, reference) == reference
        else:
            stands = not is_taken_back(history, entry.entry)
        if stands or not history.log.withholds:
            raise Problem(Fault.MISSING_TEXT, entry.entry)


def _check_backing(campaign: CampaignFile, entry: Entry, campaign_id: str) -> None:
    """The screen must hold the secret of each seal, and the seed of each anchor."""
    for event in entry.events:
        if isinstance(event, Sealed):
            with _blaming(Fault.SCREEN_SEAL, entry.entry):
                kept = campaign.screen.kept(entry.entry)
            if not opens(event, campaign_id, entry.entry, kept.salt, kept.secret):
                raise Problem(Fault.SCREEN_SEAL, entry.entry)
        elif isinstance(event, CharacterAdded | CharacterEdited) and event.seals:
            with _blaming(Fault.SCREEN_SEAL, entry.entry):
                if not all(campaign.screen.opening(entry.entry, seal) for seal in event.seals.all):
                    raise Problem(Fault.SCREEN_SEAL, entry.entry)
        elif type(event) is ChainAnchored:
            with _blaming(Fault.SCREEN_SEED, entry.entry):
                seed = campaign.screen.seed(entry.session, entry.entry)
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


def _is_disowned(stream: StoredLog, head: int) -> bool:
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
        check_secret_pictures(campaign, entry)
    if _is_disowned(stream, head):
        raise Problem(Fault.SCREEN, after)
    if not campaign.store.is_sound():
        raise Problem(Fault.FILE, history.head)
