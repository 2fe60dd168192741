"""The routes by which a phone asks for a seat, and the GM lets it reach one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.responses import HTMLResponse, Response

from greffe.cli.web import addresses
from greffe.cli.web.live.engine import Engine
from greffe.cli.web.pages import rendering
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.domain.character import CharacterId
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

routes = Routes()


class Asking(Struct, frozen=True):
    who: CharacterId
    ticket: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")] = ""


class Withdrawal(Struct, frozen=True):
    ticket: str


class Picked(Struct, frozen=True):
    ip: str


class Tunnel(Struct, frozen=True):
    url: str


class Admission(Struct, frozen=True):
    """The phone is the `first` player's at that seat, the `same` player's, or a `new` player's."""

    code: str
    who: CharacterId
    admit: bool = True
    player: Literal["first", "same", "new"] = "same"


@routes.add("GET", "join", "table")
async def join(visit: Visit) -> Response:
    def drawn(engine: Engine) -> str:
        table = engine.view(visit.key, visit.reader).table
        players = [player for player in table.players if player.id in engine.keys.seats]
        is_campaign = engine.application.is_campaign
        return rendering.page("join", table=table, players=players, is_campaign=is_campaign)

    return HTMLResponse(await visit.room.run(drawn))


@routes.add("POST", "requests", "table")
async def ask(visit: Visit) -> Response:
    asking = await visit.body(Asking)
    await visit.room.run(lambda engine: _require_seat(engine, visit, asking.who))
    request = visit.site.lobby.ask(asking.who, asking.ticket)
    visit.site.redraw()
    return json({"ticket": request.ticket, "code": request.code})


@routes.add("GET", "requests", "table")
async def answer(visit: Visit) -> Response:
    await visit.room.run(lambda engine: engine.view(visit.key, visit.reader))
    request = visit.site.lobby.by_ticket(visit.ticket)
    return json({"state": request.state, "key": request.key or None})


@routes.add("POST", "withdrawals", "table")
async def withdraw(visit: Visit) -> Response:
    ticket = (await visit.body(Withdrawal)).ticket
    visit.site.lobby.withdraw(ticket)
    visit.site.redraw()
    return json({})


@routes.add("POST", "admissions", "gm")
async def admit(visit: Visit) -> Response:
    admission = await visit.body(Admission)

    def seat(engine: Engine) -> str:
        _require_seat(engine, visit, admission.who)
        if admission.player == "first" and admission.who in engine.keys.taken:
            raise GreffeError("changed", _("This seat has just been taken. Choose again."))
        return engine.admit(admission.who, ending_the_old_link=admission.player == "new")

    await visit.room.run(Engine.follow)  # The terminal may have just ended the table's link.
    request = visit.site.lobby.by_code(admission.code, admission.who)
    if admission.admit:
        request.key = await visit.room.run(seat)
    request.state = "admitted" if admission.admit else "refused"
    visit.site.redraw()
    return json({"state": request.state})


@routes.add("POST", "screen/address", "gm")
async def pick_an_address(visit: Visit) -> Response:
    visit.site.pick((await visit.body(Picked)).ip)
    return json({})


@routes.add("POST", "screen/tunnel", "gm")
async def use_a_tunnel(visit: Visit) -> Response:
    pasted = (await visit.body(Tunnel)).url.strip()
    visit.site.use_tunnel(pasted and addresses.tunnel_url(pasted))
    return json({})


def _require_seat(engine: Engine, visit: Visit, who: CharacterId) -> None:
    # The terminal may have added this character, or ended this link, an instant ago.
    engine.view(visit.key, visit.reader)
    if who not in engine.keys.seats:
        raise GreffeError("no_such_seat", _("This table has no such seat. Load the page again."))
