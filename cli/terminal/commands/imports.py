"""Bringing in a scenario, a table of adversaries or another campaign."""

from functools import partial
from pathlib import Path
from typing import Annotated

from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing.parameters import argument, flag
from greffe.cli.terminal.parsing.verb import Effect, Verbs
from greffe.projections.text.language import N_

verbs = Verbs()

_LONG_WORK = 4  # pictures


@verbs.add(
    Effect.IMPORTS,
    "import",
    N_("Bring a scenario, adversaries or another campaign's behind the screen."),
    N_("import the-docks.md --dry-run"),
)
def import_(
    context: Context,
    file: Annotated[
        Path, argument("FILE", N_("Markdown, CSV, a folder or zip of them, or a campaign."))
    ],
    dry_run: Annotated[
        bool, flag("--dry-run", N_("Say what it would bring, and record nothing."))
    ] = False,
) -> Reply:
    from greffe.replays.application.imports import bring

    path, progress = context.folder / file.expanduser(), partial(terminal.progress, long=_LONG_WORK)
    return Reply.of(bring(context.application, path, progress, dry_run=dry_run))
