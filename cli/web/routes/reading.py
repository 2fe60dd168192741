"""The routes that read the past: the players' log, a recap and an audit."""

import re

from starlette.responses import HTMLResponse, Response

from greffe.cli.errors import UsageError
from greffe.cli.web.pages.entry import for_a_reader
from greffe.cli.web.routes.register import ANYONE, Routes, Visit
from greffe.projections.recap.formats import html
from greffe.projections.text.language import _, spoken
from greffe.replays.application.roles import EVERYONE
from greffe.replays.application.service import Application

routes = Routes()

_OWN_POLICY = re.compile('http-equiv="Content-Security-Policy" content="([^"]+)"')


@routes.add("GET", "log", *ANYONE)
async def log(visit: Visit) -> Response:
    after = visit.number("after") or 0

    def read(application: Application) -> bytes:
        return b"".join(application.view(EVERYONE).log_lines(after))

    return Response(await visit.read(read), media_type="application/x-ndjson")


@routes.add("GET", "recap", *ANYONE)
async def recap(visit: Visit) -> Response:
    session = visit.number("session")

    def read(application: Application) -> str:
        return html.render(
            application.view(visit.reader).recap(session), back=f"./?lang={spoken()}"
        )

    return recap_page(await visit.read(read))


@routes.add("GET", "audit", *ANYONE)
async def audit(visit: Visit) -> Response:
    if (entry := visit.number("entry")) is None:
        raise UsageError(_("{name} must be a whole number.", name="entry"))

    def read(application: Application) -> str:
        return for_a_reader(application, visit.reader, entry)

    return HTMLResponse(await visit.read(read))


def recap_page(document: str) -> Response:
    """A recap is one file, whose script is allowed by its hash."""
    (policy, *_others) = _OWN_POLICY.findall(document)
    headers = {"content-security-policy": f"{policy}; base-uri 'none'; frame-ancestors 'self'"}
    return HTMLResponse(document, headers=headers)
