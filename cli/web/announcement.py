"""What the terminal says once the server is ready."""

import webbrowser
from collections.abc import Callable, Iterator
from threading import Thread

from greffe.cli.reply import Reply
from greffe.cli.web import addresses
from greffe.cli.web.site import Site
from greffe.projections.text.language import _, listing
from greffe.projections.text.lines import Line, Tone


def announce(
    site: Site,
    show: Callable[[Reply, bool], object],
    print_code: Callable[[str], object],
    *,
    as_json: bool,
    browser: bool,
    page: str = "",
) -> None:
    """`page` is the one to open, under the first link."""
    links = site.links()
    # The address of a proxy does not say which port it must be pointed at.
    port = {"port": site.port} if site.options.url else {}
    show(Reply(links | port, _lines(site, links)), as_json)
    is_open = site.lan or site.options.url
    if is_open and "table" in links and not as_json:
        print_code(f"{links['table']}{'join' if site.has_a_gm else ''}")
    if browser:
        # A browser in the terminal would keep the server waiting.
        first = f"{next(iter(links.values()))}{page}"
        Thread(target=webbrowser.open, args=[first], daemon=True).start()


def _lines(site: Site, links: dict[str, object]) -> Iterator[Line]:
    for name, title in (("gm", _("The GM's screen")), ("table", _("The table's display"))):
        if name in links:
            yield Line(title, Tone.HEADING)
            yield Line(f"  {links[name]}", Tone.COMMAND)
    yield Line(_("Ctrl-C stops the server. All that is played is already saved."), Tone.QUIET)
    if site.options.url:
        address = f"{addresses.LOOPBACK}:{site.port}"
        yield Line(_("Point your proxy or tunnel at {address}", address=address), Tone.QUIET)
    found = [address.ip for address in site.addresses]
    if not site.lan and not site.options.url:
        yield Line(
            _(
                "Only this computer can connect. To let phones in, press the phone on the GM's"
                " screen, or add --lan."
            ),
            Tone.QUIET,
        )
    elif site.lan and not found:
        yield Line(_("This computer is on no network, so no phone can connect."), Tone.WARNING)
    else:
        if others := listing(found[1:]):
            yield Line(_("This computer's other addresses: {others}", others=others), Tone.QUIET)
        yield Line(_("Players scan this code:"))
