"""The routes that open an entry, and that list a whole evening."""

from starlette.responses import HTMLResponse, Response

from greffe.cli.web.pages import entry
from greffe.cli.web.routes.register import Routes, Visit

routes = Routes()


@routes.add("GET", "screen/entry", "gm")
async def opened(visit: Visit) -> Response:
    number = visit.number("entry") or 0
    return HTMLResponse(
        await visit.room.read(lambda application: entry.for_the_gm(application, number))
    )


@routes.add("GET", "screen/evening", "gm")
async def evening(visit: Visit) -> Response:
    session = visit.number("session")
    return HTMLResponse(
        await visit.room.read(lambda application: entry.evening(application, session))
    )
