"""What the dice should do, and what they did: `odds` and `fairness`."""

from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.dispatch.runner import supposed_roll
from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.parameters import argument, numbers, option
from greffe.cli.grammar.verb import Verbs
from greffe.cli.output.reply import Reply
from greffe.cli.verbs.reading import with_progress
from greffe.domain.basics import limits
from greffe.domain.basics.notices import Noun
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Line
from greffe.projections.views.fairness import tallies, tally_of
from greffe.projections.views.odds import odds_keys, odds_lines, terms_lines
from greffe.replays.checking.audit import Supposition

verbs = Verbs()


@verbs.reading(
    "odds",
    N_("Give the exact chances of a roll, recording nothing."),
    "odds roll ada mental --dd 9",
    wraps=True,
)
def odds(desk: Desk, command: Annotated[list[str], argument("COMMAND")]) -> Outcome:

    supposed = Supposition(desk.history, desk.table, supposed_roll(desk, command))
    chances = supposed.roll.odds(0)
    return Reply(
        odds_keys(chances), [*terms_lines(supposed.moment), *odds_lines(chances, desk.game)]
    )


@verbs.reading(
    "fairness",
    N_("Test the campaign's dice, or a tally of one physical die."),
    "fairness --counts 12,9,11,8,10,10",
)
def fairness(
    desk: Desk,
    who: Annotated[str | None, argument("WHO")] = None,
    counts: Annotated[
        str | None,
        option("--counts", "LIST", N_("How often each face came up. Needs no campaign.")),
    ] = None,
) -> Outcome:

    if counts is not None:
        tally = tally_of(numbers(counts, "--counts"))
        limits.check_range(Noun.SIDES, tally.sides, 2, limits.DICE)
        if who is not None or not tally.throws:
            raise UsageError(
                _("--counts takes one die's tally, with a throw at least, and no name.")
            )
        return Reply(tally.keys(), tally.lines())
    character = None if who is None else desk.who(who)
    with with_progress(desk.history) as sessions:
        found = tallies(sessions, character)
    lines = [line for tally in found for line in (Line(), *tally.lines())]
    nothing = [Line(_("Too few throws to tell: there is none yet."))]
    return Reply({"dice": [tally.keys() for tally in found]}, lines[1:] or nothing)
