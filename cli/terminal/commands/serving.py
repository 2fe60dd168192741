"""The table in a browser: `app`, `serve` and `unseat`."""

import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing.parameters import argument, flag, option
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording.refusals import for_pages
from greffe.replays.actions.links import Unseat
from greffe.replays.application.scope import Scope
from greffe.replays.recording.results import warning_lines

if TYPE_CHECKING:
    from greffe.cli.web.instance import Instance
    from greffe.cli.web.site import ServerOptions, Site

verbs = Verbs()

Port = Annotated[
    int | None,
    option("--port", "N", N_("If left out, the campaign's last, or 1888. 0 takes any.")),
]
NoBrowser = Annotated[bool, flag("--no-browser", N_("Only print the links."))]


@verbs.other("app", N_("Open your campaigns in a browser, as a double click does."), "app")
def app(
    context: Context,
    file: Annotated[
        Path | None, argument("FILE", N_("A campaign, a backup or a players' log."))
    ] = None,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> Reply:
    import webbrowser

    from greffe.cli.web.start_errors import shown_in_a_browser

    _check_port(port)
    with shown_in_a_browser(not no_browser), for_pages():
        from greffe.cli.web.instance import Instance, campaigns_folder

        file = named.absolute() if (named := file or context.file) else None
        with Instance(campaigns_folder()) as instance:
            if (running := instance.join(file)) is None:
                _run_app(context, instance, file, port, browser=not no_browser)
                raise SystemExit(0)
    link = f"{running.links['gm']}{running.page}"
    if not no_browser:
        webbrowser.open(link)
    said = _("greffe is already running. Here is its screen:")
    return Reply(running.links, [Line(said), Line(f"  {link}", Tone.COMMAND)])


def _run_app(
    context: Context, instance: "Instance", file: Path | None, port: int | None, *, browser: bool
) -> None:
    from greffe.cli.web.shelf import last_port, take_up
    from greffe.cli.web.site import ServerOptions

    async def begin(site: "Site") -> None:
        page = await take_up(site, file) if file else ""
        instance.publish(site.gm_port, site.gm_key, site.start_key)
        _announce(context, site, browser=browser, page=page)

    _spare_the_table_waits()
    _run(context, instance.folder, last_port(file) if file else None, ServerOptions(port), begin)


@verbs.other("serve", N_("Open the table in a browser, and on the players' phones."), "serve --lan")
def serve(
    context: Context,
    port: Port = None,
    lan: Annotated[bool, flag("--lan", N_("Let the phones of this network in."))] = False,
    url: Annotated[
        str | None, option("--url", "BASE", N_("The address of your own proxy or tunnel."))
    ] = None,
    drawn_only: Annotated[
        bool, flag("--drawn-only", N_("Refuse physical dice from the seats."))
    ] = False,
    no_browser: NoBrowser = False,
) -> Reply:
    from greffe.cli.web.addresses import base_url
    from greffe.cli.web.site import ServerOptions

    _check_port(port)
    options = ServerOptions(port, lan, None if url is None else base_url(url), drawn_only)
    _spare_the_table_waits()
    path, last_port, warnings = None, None, []
    if context.has_a_file:
        application = context.application
        path, last_port = (
            application.path,
            application.keys().port if application.is_campaign else None,
        )
        warnings = warning_lines(context.view().older_words())
        context.close()  # The server opens the file itself, and may have to leave it for another.

    async def begin(site: "Site") -> None:
        if path:
            await site.open(path)
        _announce(context, site, browser=not no_browser)
        terminal.show(warnings, sys.stderr)

    _run(context, path.parent if path else Path(), last_port, options, begin)
    raise SystemExit(0)


def _check_port(port: int | None) -> None:
    from greffe.cli.web.addresses import LAST_PORT

    if port is not None and not 0 <= port <= LAST_PORT:
        raise UsageError(_("--port takes a number from 0 to {most}.", most=LAST_PORT))


def _spare_the_table_waits() -> None:
    """A whole table waits on the server, which says that the file is busy rather than wait."""
    os.environ["GREFFE_LOCK_TIMEOUT"] = "1"


def _run(
    context: Context,
    folder: Path,
    last_port: int | None,
    options: "ServerOptions",
    begin: Callable[["Site"], Awaitable[None]],
) -> None:
    from greffe.cli.web.server import run

    warn = partial(terminal.show, stream=sys.stderr)
    with suppress(KeyboardInterrupt), for_pages():
        run(folder, last_port, options, context.world, begin, warn)


def _announce(context: Context, site: "Site", *, browser: bool, page: str = "") -> None:
    from greffe.cli.terminal.output.qr_code import print_code
    from greffe.cli.web.announcement import announce

    announce(site, terminal.answer, print_code, as_json=context.as_json, browser=browser, page=page)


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
