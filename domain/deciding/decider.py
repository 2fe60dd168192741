"""Deciding one entry. Recording and auditing both come through here; a replay never does."""

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.notes import check_same_session
from greffe.domain.deciding.plans import Plan, plan
from greffe.domain.deciding.redeciding import check_quotes, redecide, without_guessing
from greffe.domain.decision import AnyDecision, Decision, Game, Supply, no_supply
from greffe.domain.dice.cup import ChainCup, Chains, ImaginaryCup
from greffe.domain.dice.ledger import DiceThrown, Ledger
from greffe.domain.log.entry import RULES_VERSION, Command, Past, Withheld
from greffe.domain.table import AnyTable


class Undecidable(Exception):
    """The entry rests on a withheld one. All that can be told of it is its `plan`, if any."""

    def __init__(self, plan: Plan | None) -> None:
        self.plan = plan


def decide(
    game: Game,
    past: Past,
    ledger: Ledger,
    chains: Chains,
    command: Command,
    *,
    version: int,
    amends: int | None = None,
    last_word: str = "",
    advising: bool = True,
    supply: Supply = no_supply,
) -> AnyDecision:
    """The events of the entry that follows `past`, by that `version` of the rules."""
    if command.since > version:
        raise Refusal(Why.NEWER_COMMAND, version=version)
    planned = plan(past, command, amends, version)
    steps = planned.steps if planned else ()
    table = past.table(planned.rewind.back_to if planned else past.head)
    playing = [step.command for step in steps] or [command] * command.plays
    if playing and (table.unsure or any(isinstance(step, Withheld) for step in playing)):
        raise Undecidable(planned)

    replaced = None if amends is None else past.entry(amends)
    cup = ChainCup(ledger, chains, replaced.find(DiceThrown) if replaced else None, last_word)
    decision = Decision(game, past, table, cup, version, amends=amends, supply=supply)
    if planned:
        decision.record(planned.rewind)
    with without_guessing(decision):
        if planned and steps:
            redecide(decision, command, planned)
        else:
            command.decide(decision)
    if planned and version >= 2 and not decision.table.unsure:
        check_quotes(decision, planned.rewind.back_to)
    if replaced:
        check_same_session(replaced, decision)
    if advising:
        command.advise(decision)
    return decision


def suppose(
    game: Game,
    past: Past,
    table: AnyTable,
    command: Command,
    thrown: DiceThrown | None = None,
    supply: Supply = no_supply,
) -> AnyDecision:
    """What a command would give at `table` with dice already thrown, drawing none.

    It goes on without the sealed values that it lacks, and is then `guessing`.
    """
    decision = Decision(game, past, table, ImaginaryCup(thrown), RULES_VERSION, supply=supply)
    try:
        command.decide(decision)
    except Refusal:
        if decision.guessing:
            raise Refusal(Why.SEALED) from None
        raise
    return decision
