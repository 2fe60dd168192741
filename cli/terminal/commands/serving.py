"""The table in a browser: `serve` and `unseat`."""

import os
import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing.parameters import argument, flag, option
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.projections.text.language import N_, _
from greffe.projections.wording.refusals import for_pages
from greffe.replays.actions.links import Unseat
from greffe.replays.application.scope import Scope
from greffe.replays.recording.results import warning_lines

verbs = Verbs()


@verbs.other("serve", N_("Open the table in a browser, and on the players' phones."), "serve --lan")
def serve(
    context: Context,
    port: Annotated[
        int | None,
        option("--port", "N", N_("If left out, the campaign's last, or 1888. 0 takes any.")),
    ] = None,
    lan: Annotated[bool, flag("--lan", N_("Let the phones of this network in."))] = False,
    url: Annotated[
        str | None, option("--url", "BASE", N_("The address of your own proxy or tunnel."))
    ] = None,
    drawn_only: Annotated[
        bool, flag("--drawn-only", N_("Refuse physical dice from the seats."))
    ] = False,
    no_browser: Annotated[bool, flag("--no-browser", N_("Only print the links."))] = False,
) -> Reply:
    from greffe.cli.terminal.output.qr_code import print_code
    from greffe.cli.web import addresses
    from greffe.cli.web.announcement import announce
    from greffe.cli.web.server import run
    from greffe.cli.web.site import ServerOptions, Site

    if port is not None and not 0 <= port <= addresses.LAST_PORT:
        raise UsageError(_("--port takes a number from 0 to {most}.", most=addresses.LAST_PORT))
    options = ServerOptions(port, lan, None if url is None else addresses.base_url(url), drawn_only)
    # A whole table waits on the server, so it says that the file is busy rather than wait for it.
    os.environ["GREFFE_LOCK_TIMEOUT"] = "1"
    path, last_port, warnings = None, None, []
    if context.has_a_file:
        application = context.application
        path, last_port = (
            application.path,
            application.keys().port if application.is_campaign else None,
        )
        warnings = warning_lines(context.view().older_words())
        context.close()  # The server opens the file itself, and may have to leave it for another.
    warn = partial(terminal.show, stream=sys.stderr)

    def ready(site: Site) -> None:
        announce(site, terminal.answer, print_code, as_json=context.as_json, browser=not no_browser)
        warn(warnings)

    with suppress(KeyboardInterrupt), for_pages():
        run(path, last_port, options, context.world, ready, warn)
    raise SystemExit(0)


@verbs.recording("unseat", N_("Stop a seat's link at once, and give it a new one."), "unseat ada")
def unseat(
    scope: Scope,
    who: Annotated[str | None, argument("WHO")] = None,
    of_the_table: Annotated[
        bool, flag("--table", N_("The table's link instead, with which phones ask for a seat."))
    ] = False,
) -> Order:
    if (who is not None) == of_the_table:
        raise UsageError(_("Name one character, or give --table."))
    return Unseat(None if who is None else scope.who(who))
