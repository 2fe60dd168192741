"""Reading entries back: `log`, `search` and `replay`."""

from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing.parameters import ForGm, SessionNumber, Text, flag, option
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.projections.text.language import N_, _

verbs = Verbs()


@verbs.reading("log", N_("List entries, with their numbers."), "log --who ada --rolls")
def log(
    context: Context,
    session: Annotated[int | None, option("--session", "K", N_("Only this session."))] = None,
    who: Annotated[
        str | None, option("--who", "WHO", N_("Only what concerns this character."))
    ] = None,
    rolls: Annotated[bool, flag("--rolls", N_("Only rolls."))] = False,
    gm: ForGm = False,
) -> Reply:
    return Reply.of(context.view(gm).log(session, who, rolls=rolls))


@verbs.reading(
    "search", N_("Find entries by their words, whatever the accents."), N_('search "black cat"')
)
def search(context: Context, text: Text, gm: ForGm = False) -> Reply:
    return Reply.of(context.view(gm).search(text))


@verbs.reading("replay", N_("Play a session back, from what was recorded."), "replay 1 --step")
def replay(
    context: Context,
    session: SessionNumber = None,
    first: Annotated[int | None, option("--from", "N", N_("Start at this entry."))] = None,
    last: Annotated[int | None, option("--to", "N", N_("Stop after this entry."))] = None,
    step: Annotated[
        bool, flag("--step", N_("On a terminal, go forwards and back with the arrows."))
    ] = False,
    gm: ForGm = False,
) -> Reply:
    played = context.view(gm).replay(session, first, last)
    if not played.items:
        raise UsageError(_("No entry lies between --from and --to in this session. See: sessions"))
    if step and not context.as_json and terminal.is_interactive():
        from greffe.cli.terminal.prompt.stepper import step_through

        step_through(played.items)
        return Reply({})
    return Reply.of(played)
