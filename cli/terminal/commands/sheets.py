"""Where things stand: `status`, `sessions`, `sheet` and `why`."""

from pathlib import Path
from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.parameters import ForGm, Who, argument, option
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.projections.text.language import N_, _
from greffe.replays.application import exports
from greffe.replays.recording.results import warning_keys, warning_lines

verbs = Verbs()


@verbs.reading(
    "status", N_("Show the table now. For the GM, also what is still to do."), "status --gm"
)
def status(context: Context, gm: ForGm = False) -> Reply:
    return Reply.of(context.view(gm).status())


@verbs.reading(
    "sessions", N_("List the sessions, with their anchors and fingerprints."), "sessions"
)
def sessions(context: Context) -> Reply:
    return Reply.of(context.view().sessions())


@verbs.reading(
    "sheet", N_("Show sheets, now or as they stood after an entry."), "sheet ada --at 12"
)
def sheet(
    context: Context,
    who: Annotated[str | None, argument("WHO")] = None,
    at: Annotated[
        int | None, option("--at", "N", N_("As they stood just after this entry."))
    ] = None,
    gm: ForGm = False,
    output: Annotated[
        Path | None, option("--output -o", "FILE", N_("Write them to print, as .html or .pdf."))
    ] = None,
) -> Reply:
    view = context.view(gm)
    if output is None:
        found = view.sheets(at, who)
        return Reply.of(found if who is None else found.sheets[0])
    if (ending := output.suffix.lower()) not in (".html", ".htm", ".pdf"):
        raise UsageError(_("Sheets are printed as HTML or PDF. End the name in .html or .pdf."))
    document, warnings = exports.render_sheets(view.sheets(at, who).sheets, as_pdf=ending == ".pdf")
    view.save(document, output)
    lines = [exports.wrote(output, gm), *warning_lines(warnings)]
    return Reply({"file": output} | warning_keys(warnings), lines)


@verbs.reading("why", N_("Show how a character's gauge or pools got where they are."), "why ada")
def why(context: Context, who: Who) -> Reply:
    return Reply.of(context.view().why(who))
