"""The routes of the GM's screen. Each gives a piece of its page."""

from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from greffe.cli.errors import UsageError
from greffe.cli.web.pages.gm.panels import PANELS
from greffe.cli.web.refusals import not_found
from greffe.cli.web.routes import dialogs
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.projections.text.language import _
from greffe.replays.application.roles import GM

routes = Routes()


class Draft(Struct, frozen=True):
    """A command that is not sent yet. It may only suppose an entry's dice with other terms."""

    command: list[str]
    supposes: int | None = None


@routes.add("GET", "screen/panel", "gm")
async def panel(visit: Visit) -> Response:
    if (draw := PANELS.get(visit.request.query_params.get("name", ""))) is None:
        raise not_found()
    return HTMLResponse(await visit.room.read(lambda application: draw(application.view(GM))))


@routes.add("GET", "screen/form", "gm")
async def form(visit: Visit) -> Response:
    query = dict(visit.request.query_params)
    return HTMLResponse(
        await visit.room.run(lambda engine: dialogs.form(engine.view(visit.key, GM), query))
    )


@routes.add("GET", "screen/menu", "gm")
async def menu(visit: Visit) -> Response:
    who = visit.request.query_params.get("who")
    return HTMLResponse(
        await visit.room.run(lambda engine: dialogs.menu(engine.view(visit.key, GM), who))
    )


@routes.add("GET", "screen/entry", "gm")
async def entry(visit: Visit) -> Response:
    number = visit.number("entry") or 0
    return HTMLResponse(
        await visit.room.read(lambda application: dialogs.entry(application, number))
    )


@routes.add("POST", "screen/dismissal", "gm")
async def dismissal(visit: Visit) -> Response:
    visit.site.dismiss()
    return json({})


@routes.add("POST", "screen/preview", "gm")
async def preview(visit: Visit) -> Response:
    draft = await visit.body(Draft)
    if not draft.command:
        raise UsageError(_("{parameter} is missing.", parameter="COMMAND"))
    html = await visit.room.read(
        lambda application: dialogs.preview(application, draft.command, draft.supposes)
    )
    return json({"html": html})
