"""The routes of the GM's screen. Each gives a piece of its page."""

from typing import Any

import msgspec
from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from greffe.cli.web.live.submissions import misfit
from greffe.cli.web.pages.gm import panels, search
from greffe.cli.web.pages.rendering import draw
from greffe.cli.web.refusals import not_found
from greffe.cli.web.routes import dialogs
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.replays.application.roles import GM

routes = Routes()


class Preset(Struct, frozen=True):
    """Of the values that a form opens with, those that choose what it shows."""

    type: str = ""
    who: str = ""
    to: tuple[str, ...] = ()
    number: int = 0


@routes.add("GET", "screen/panel", "gm")
async def panel(visit: Visit) -> Response:
    """A page that says `since` which edition it has gets JSON, with the panel only if it is new."""
    name, since = (visit.request.query_params.get(key) for key in ("name", "since"))
    if name is None or name not in panels.PANELS:
        raise not_found()
    session = visit.number("session")
    if since is not None:
        return json(await visit.room.read(lambda app: panels.news(app, name, session, since)))
    return HTMLResponse(await visit.room.read(lambda app: panels.panel(app, name, session)))


@routes.add("GET", "screen/brief", "gm")
async def brief(visit: Visit) -> Response:
    return HTMLResponse(
        await visit.room.read(lambda app: draw("whole", app.view(GM).brief(), library="brief"))
    )


@routes.add("GET", "screen/form", "gm")
async def form(visit: Visit) -> Response:
    fixed, filled = _preset(visit, "fixed"), _preset(visit, "filled")
    return HTMLResponse(
        await visit.room.run(lambda engine: dialogs.form(engine.view(visit.key, GM), fixed, filled))
    )


@routes.add("GET", "screen/menu", "gm")
async def menu(visit: Visit) -> Response:
    who = visit.request.query_params.get("who", "")
    return HTMLResponse(
        await visit.room.run(lambda engine: dialogs.menu(engine.view(visit.key, GM), who))
    )


@routes.add("GET", "screen/search", "gm")
async def found(visit: Visit) -> Response:
    text = visit.request.query_params.get("text", "")
    return HTMLResponse(
        await visit.room.read(lambda application: search.found(application.view(GM), text))
    )


@routes.add("GET", "screen/past", "gm")
async def past(visit: Visit) -> Response:
    text = visit.request.query_params.get("text", "")
    return HTMLResponse(
        await visit.room.read(lambda application: search.past(application.view(GM), text))
    )


@routes.add("POST", "screen/dismissal", "gm")
async def dismissal(visit: Visit) -> Response:
    visit.site.dismiss()
    return json({})


def _preset(visit: Visit, name: str) -> dict[str, Any]:
    try:
        values = msgspec.json.decode(
            visit.request.query_params.get(name, "{}"), type=dict[str, Any]
        )
        msgspec.convert(values, Preset)
    except (msgspec.DecodeError, RecursionError) as error:
        raise misfit(error) from None
    return values
