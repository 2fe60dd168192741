"""The routes that check a players' log which the first page was given. They record nothing."""

from functools import partial

from msgspec import Struct
from starlette.responses import Response

from greffe.cli.errors import UsageError
from greffe.cli.web.campaign_files import by_its_name
from greffe.cli.web.pages import rendering
from greffe.cli.web.routes.reading import recap_page
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.projections.recap.formats import html
from greffe.projections.text.language import _
from greffe.replays.application.audits import Failed, fingerprint_in
from greffe.replays.application.faulty_entries import faulty_entry
from greffe.replays.application.roles import EVERYONE
from greffe.replays.application.service import Application, Watch
from greffe.replays.errors import GreffeError, UnreadableLog

routes = Routes()

# These say nothing against the GM: the file or this greffe is at fault.
_UNCHECKED = ("saved_again", "newer", "unreadable")


class Checking(Struct, frozen=True):
    key: str
    fingerprint: str = ""


@routes.add("POST", "logs/check", "gm")
async def check(visit: Visit) -> Response:
    asked = await visit.body(Checking)
    kept = fingerprint_in(asked.fingerprint) if asked.fingerprint.strip() else ""
    if kept is None:
        raise UsageError(_("A fingerprint has 16 to 64 characters, from 0 to 9 and from a to f."))
    with by_its_name(path := visit.site.received.path(asked.key)):
        drawn = await visit.site.workers.read(path, Watch(), partial(_verdict, asked.key, kept))
    return json({"html": drawn})


@routes.add("GET", "logs/recap", "gm")
async def recap(visit: Visit) -> Response:
    with by_its_name(path := visit.site.received.path(visit.request.query_params.get("key", ""))):
        return recap_page(await visit.site.workers.read(path, Watch(), _recap))


def _verdict(key: str, kept: str, application: Application) -> str:
    draw, name = partial(rendering.draw, library="log_check"), application.path.name
    try:
        if application.is_campaign:
            message = _(
                "{path} is a GM's campaign, with its secrets, and not a players' log. To play it,"
                " choose it under “Open a campaign or a backup”.",
                path=name,
            )
            raise GreffeError("not_a_log", message)
        found = (view := application.view(EVERYONE)).verify(kept)
    except UnreadableLog as error:
        return draw("unchecked", name, error.about(application.path))
    if not isinstance(found, Failed):
        return draw("holds", name, found.report, view.table, key)
    if found.code in _UNCHECKED:
        return draw("unchecked", name, found.message)
    if found.code == "fingerprint":
        return draw("misses", name)
    return draw("fails", name, found, faulty_entry(application.path, found.entry))


def _recap(application: Application) -> str:
    return html.render(application.view(EVERYONE).recap("all"))
