"""The routes by which a phone asks for a seat, and the GM admits it."""

from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from greffe.cli.web.live.engine import Engine
from greffe.cli.web.pages import drawing
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.domain.table import CharacterId
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

routes = Routes()


class Asking(Struct, frozen=True):
    who: CharacterId


class Admission(Struct, frozen=True):
    code: str
    who: CharacterId
    admit: bool = True


@routes.add("GET", "join", "table")
async def join(visit: Visit) -> Response:
    def drawn(engine: Engine) -> str:
        table = engine.view(visit.key, visit.reader).table
        players = [player for player in table.players if player.id in engine.keys.seats]
        return drawing.page("join", table=table, players=players)

    return HTMLResponse(await visit.room.run(drawn))


@routes.add("POST", "requests", "table")
async def ask(visit: Visit) -> Response:
    who = (await visit.body(Asking)).who
    await _key_of(visit, who)
    request = visit.site.lobby.ask(who)
    visit.site.redraw()
    return json({"ticket": request.ticket, "code": request.code})


@routes.add("GET", "requests", "table")
async def answer(visit: Visit) -> Response:
    request = visit.site.lobby.by_ticket(visit.request.query_params.get("ticket", ""))
    return json({"state": request.state, "key": request.key or None})


@routes.add("POST", "admissions", "gm")
async def admit(visit: Visit) -> Response:
    admission = await visit.body(Admission)
    request = visit.site.lobby.by_code(admission.code, admission.who)
    if admission.admit:
        request.key = await _key_of(visit, request.who)
    request.state = "admitted" if admission.admit else "refused"
    visit.site.redraw()
    return json({"state": request.state})


async def _key_of(visit: Visit, who: CharacterId) -> str:
    # The terminal may have added or unseated this character an instant ago.
    await visit.room.run(Engine.follow)
    if (key := visit.room.engine.keys.seats.get(who)) is None:
        raise GreffeError("no_such_seat", _("This table has no such seat. Load the page again."))
    return key
