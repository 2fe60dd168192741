"""Deciding one entry. Recording and auditing both come through here; a replay never does."""

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign import corrections
from greffe.domain.campaign.notes import check_same_session
from greffe.domain.decision import AnyDecision, Decision, Game
from greffe.domain.dice.cup import ChainCup, Chains, ImaginaryCup
from greffe.domain.dice.ledger import DiceThrown, Ledger
from greffe.domain.log.entry import RULES_VERSION, Command, Entry, Past, Throw
from greffe.domain.table import AnyTable


def decide(
    game: Game,
    past: Past,
    ledger: Ledger,
    chains: Chains,
    command: Command,
    *,
    version: int,
    amending: bool = False,
    advising: bool = True,
) -> AnyDecision:
    """The events of the entry that follows `past`, by that `version` of the rules."""
    if command.since > version:
        raise Refusal(Why.NEWER_COMMAND, version=version)
    replaced: Entry | None = corrections.amendable(past, command) if amending else None
    cup = ChainCup(ledger, chains, replaced.find(DiceThrown) if replaced else None)
    decision = Decision(game, past, past.table(past.head), cup, version)
    if replaced:
        corrections.amend(decision, replaced)
    command.decide(decision)
    if replaced:
        check_same_session(replaced, decision)
    if replaced and advising:
        corrections.warn_of_words(decision, replaced)
    if advising:
        command.advise(decision)
    return decision


def suppose(
    game: Game, past: Past, table: AnyTable, command: Command, thrown: DiceThrown | None = None
) -> AnyDecision:
    """What a roll would give at `table` with dice already thrown, drawing none."""
    if not isinstance(command, Throw):
        raise Refusal(Why.NOT_A_ROLL)
    decision = Decision(game, past, table, ImaginaryCup(thrown), RULES_VERSION)
    command.decide(decision)
    return decision
