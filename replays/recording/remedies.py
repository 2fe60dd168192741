"""The way out of a correction that cannot be made. Each one offered is tried first."""

from collections.abc import Iterator

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending.corrections import Fixing, Undo
from greffe.domain.campaign.mending.rewording import wording_of
from greffe.domain.campaign.mending.strikes import Strike
from greffe.domain.deciding.decider import decide, suppose
from greffe.domain.decision import Supply
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import RULES_VERSION, Command, Entry, Permanence
from greffe.domain.log.events import about
from greffe.domain.log.taken_back import is_taken_back, voided_by
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.replays.storage.history import History

_OBSTACLES = (
    *(Why.IN_THE_WAY, Why.NOTHING_TO_CORRECT, Why.NEVER_CORRECTED, Why.ENTRY_VOIDED, Why.STRUCK),
    *(Why.ANOTHER_KIND, Why.CANNOT_MOVE, Why.STILL_STANDS, Why.NEVER_WITHHELD),
)


class _NoDice:
    def link(self, chain: int, index: int) -> str:
        return ""


def with_a_way_out(
    refusal: Refusal, history: History, command: Command, amends: int | None, supply: Supply
) -> Refusal:
    is_done = refusal.reason is Why.STRUCK and isinstance(command, Strike)
    if refusal.reason not in _OBSTACLES or is_done:
        return refusal
    named = amends or command.precedes or getattr(command, "entry", None)
    target = history.entry(named or int(str(refusal.facts["entry"])))
    way_out = next(_ways_out(refusal, history, command, target, supply))
    return Refusal(refusal.reason, **refusal.facts, instead=way_out)


def undo_first(entry: int | None) -> str:
    if entry is None:
        return _("undo, then the new command")
    return _("undo {entry}, then the new command", entry=entry)


def behind_the_screen(entry: Entry) -> Refusal:
    """A secret command leaves no entry, and so cannot take a public one's place."""
    return Refusal(Why.ANOTHER_KIND, entry=entry.entry, instead=undo_first(entry.entry))


def amend_by_number(history: History, command: Command) -> str | None:
    """For the latest entry of a command's kind that a correction can reach."""
    for entry in _in_reach(history):
        if entry.command.kind == command.kind:
            return _("amend {entry} …", entry=entry.entry)
    return None


def choices(history: History, last: Entry, *, amending: bool) -> list[str]:
    """The seat's entry, and the GM's own last one."""
    own = next((entry for entry in _in_reach(history) if entry.by is None), None)
    return [
        _("amend {entry} …", entry=entry.entry)
        if amending
        else _("undo {entry}", entry=entry.entry)
        for entry in (last, own)
        if entry
    ]


def _ways_out(
    refusal: Refusal, history: History, command: Command, target: Entry, supply: Supply
) -> Iterator[str]:
    number, reason = target.entry, refusal.reason
    if reason is Why.ANOTHER_KIND and (other := amend_by_number(history, command)):
        yield other
    if reason in (Why.ANOTHER_KIND, Why.CANNOT_MOVE) and _works(
        history, supply, Undo(entry=number)
    ):
        yield undo_first(number)
    if reason is Why.STILL_STANDS and _works(history, supply, Undo(entry=number)):
        yield _("undo {entry}, then strike {entry}", entry=number)
    if reason is Why.ENTRY_VOIDED and (by := voided_by(history, number)):
        if not isinstance(command, Undo) and history.entry(by).amends:
            yield _("amend {entry} …", entry=by)
        if _works(history, supply, Undo(entry=by)):
            yield _("undo {entry}", entry=by)
    is_blocked = reason in (Why.IN_THE_WAY, Why.NOTHING_TO_CORRECT)
    if is_blocked and (fixes := list(_fixes(history, command, target, supply))):
        yield " ; ".join(fixes)
    in_the_way = int(str(refusal.facts["entry"]))
    if reason is Why.IN_THE_WAY and _works(history, supply, Undo(entry=in_the_way)):
        yield _("undo {entry}, then this again", entry=in_the_way)
    stands = not is_taken_back(history, number)
    if stands and is_blocked and target.command.permanence is Permanence.NOTE:
        yield _("strike {entry}", entry=number) if isinstance(command, Undo) else _reword(number)
    if stands and wording_of(target.command) and not is_blocked:
        yield _reword(number)
    if stands and wording_of(target.command) == "title":
        yield _reword(number)
    yield _("note TEXT --after {entry}", entry=number)


def _reword(number: int) -> str:
    return _("reword {entry} TEXT", entry=number)


def _fixes(history: History, command: Command, target: Entry, supply: Supply) -> Iterator[str]:
    """The commands that would make up, from now on, for what an entry did and should have."""
    was = history.moment(target.entry).own
    due = was.before
    try:
        # What an earlier fix has made up for is the GM's to know.
        touching = (*history.about(target.entry), *history.also_filed(about(target.entry)))
        if command.precedes or any(later.find(Fixing) for later in touching):
            return
        if not isinstance(command, Undo):
            table = replace(was.before, in_session=True)
            thrown = target.find(DiceThrown)
            due = suppose(history.game, history, table, command, thrown, supply).table
    except Refusal:
        return
    fixes = games.audit(history.game.name).fixes(was.after, due, history.now, target.entry)
    yield from (line for line, fix in fixes if _works(history, supply, fix))


def _works(history: History, supply: Supply, command: Command) -> bool:
    ledger = history.ledger(history.head)
    try:
        decide(
            history.game, history, ledger, _NoDice(), command, version=RULES_VERSION, supply=supply
        )
    except Refusal:
        return False
    return True


def _in_reach(history: History) -> Iterator[Entry]:
    """The entries that stand since the last one at which corrections stop, the latest first."""
    for entry in map(history.entry, range(history.head, 0, -1)):
        if entry.command.permanence is Permanence.FINAL:
            return
        passed_over = entry.command.permanence is Permanence.PASSED_OVER
        if not (
            passed_over or isinstance(entry.command, Undo) or is_taken_back(history, entry.entry)
        ):
            yield entry
