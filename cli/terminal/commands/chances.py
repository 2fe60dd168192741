"""What the dice should do, and what they did: `odds` and `fairness`."""

from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.lookup import inner_order, supposed_roll
from greffe.cli.terminal.parsing.parameters import ForGm, argument, numbers, option
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.basics import limits
from greffe.domain.basics.notices import Noun
from greffe.projections.reports.fairness import tally_of
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Line
from greffe.replays.actions.action import Several

verbs = Verbs()


@verbs.reading(
    "odds",
    N_("Give the exact chances of a roll, recording nothing."),
    "odds roll ada mental --dd 9",
    wraps=True,
)
def odds(
    context: Context, command: Annotated[list[str], argument("COMMAND")], gm: ForGm = False
) -> Reply:
    view = context.view(gm)
    order = inner_order(view.scope, command)
    if not isinstance(order, Several):
        return Reply.of(view.odds(supposed_roll(order)))
    each = [view.odds(supposed_roll(roll)) for roll in order.actions]
    lines = [line for odds in each for line in (Line(), *odds.lines())]
    return Reply({"results": [odds.keys() for odds in each]}, lines[1:])


@verbs.reading(
    "fairness",
    N_("Test the campaign's dice, or a tally of one physical die."),
    "fairness --counts 12,9,11,8,10,10",
)
def fairness(
    context: Context,
    who: Annotated[str | None, argument("WHO")] = None,
    counts: Annotated[
        str | None,
        option("--counts", "LIST", N_("How often each face came up. Needs no campaign.")),
    ] = None,
) -> Reply:

    if counts is not None:
        tally = tally_of(numbers(counts, "--counts"))
        limits.check_range(Noun.SIDES, tally.sides, 2, limits.DICE)
        if who is not None or not tally.throws:
            raise UsageError(
                _("--counts takes one die's tally, with a throw at least, and no name.")
            )
        return Reply.of(tally)
    return Reply.of(context.view().fairness(who))
