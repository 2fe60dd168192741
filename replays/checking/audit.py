"""Auditing one entry: deciding it again, and deciding what else its dice would have given."""

from fractions import Fraction

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.deciding.decider import suppose
from greffe.domain.dice.ledger import DiceThrown, Ledger
from greffe.domain.log.entry import Command, Entry
from greffe.domain.log.events import Roll, about
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment
from greffe.replays.checking.entries import check, check_chain
from greffe.replays.checking.problems import Problem
from greffe.replays.checking.verify import verify
from greffe.replays.errors import GreffeError
from greffe.replays.storage.history import History
from greffe.replays.storage.opening import CampaignFile, LogFile
from greffe.replays.storage.reading import Reading


def check_entry(source: LogFile, number: int) -> Problem | None:
    """A players' log is verified whole. In the GM's own file, which may be long, the entry's
    session is decided again up to it, and the chain is followed from there to the last entry.
    """
    history = source.history
    history.require(number)
    if not isinstance(source, CampaignFile):
        return verify(source).problem
    past = history.until(history.session_start(number) - 1)
    try:
        idle = _superseded(history, range(past.head + 1, number + 1))
        for _checked in check(past, number, source.screen.opening, idle):
            pass
        check_chain(history, range(number + 1, history.head + 1))
    except Problem as problem:
        return problem
    except GreffeError as error:
        # What the session rests on is damaged, and only a full check can say where.
        if error.code != "damaged" or (found := verify(source).problem) is None:
            raise
        return found
    return None


def _superseded(history: History, entries: range) -> set[int]:
    """The corrections that the last of these entries owes nothing: no table, and no drawn dice.

    A later one went behind each, and decided all its steps again.
    """
    found, reach = set(), entries.stop
    for entry in reversed(history.filed(about(entries.start), about(entries.stop - 1))):
        if entry.entry not in entries or entry.rewind is None:
            continue
        thrown = entry.find(DiceThrown)
        if entry.entry <= reach:
            reach = entry.rewind.back_to
        elif entry.again and not (thrown and thrown.draw):
            found.add(entry.entry)
    return found


class Supposition:
    """A roll that is not recorded. Dice beyond the `known` first ones have no face yet.

    It opens nothing. For want of a sealed value, it may have no odds, or odds and no result.
    """

    def __init__(
        self,
        record: Reading,
        table: AnyTable,
        command: Command,
        thrown: DiceThrown | None = None,
    ) -> None:
        game = record.history.game
        decision = suppose(game, record, replace(table, in_session=True), command, thrown)
        self.has_odds, self.has_a_result = not decision.guessed_the_terms, not decision.guessing
        entry = Entry(
            entry=decision.entry,
            session=table.current_session,
            at="",
            rules=0,
            prev="",
            command=command,
            events=tuple(decision.events),
        )
        roll, dice = entry.find(Roll), entry.find(DiceThrown)
        if roll is None or dice is None:
            raise Refusal(Why.NOT_A_ROLL)
        self.moment = Moment(entry, table, decision.table, Ledger())
        self.roll = roll
        self.known = len(dice.faces)
        self.missing = len(dice.sides) - self.known

    def odds(self) -> dict[str, Fraction]:
        if not self.has_odds:
            raise Refusal(Why.SEALED)
        return self.roll.odds(self.known)
