"""The routes by which a second start finds the server, and the GM stops it."""

import hmac
import os
from pathlib import Path

from msgspec import Struct
from starlette.responses import Response

from greffe.cli.web.instance import SecondStart
from greffe.cli.web.refusals import not_found
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.cli.web.shelf import take_up
from greffe.projections.text.language import plural
from greffe.replays.errors import GreffeError, out_of_reach

routes = Routes()


class Quitting(Struct, frozen=True):
    sure: bool = False


@routes.add("POST", "start", "gm")
async def start(visit: Visit) -> Response:
    site, second = visit.site, await visit.body(SecondStart)
    if not hmac.compare_digest(second.start_key.encode(), site.start_key.encode()):
        raise out_of_reach()
    if site.is_quitting:
        raise not_found()
    page = await take_up(site, Path(os.fsdecode(second.file))) if second.file else ""
    return json({"links": site.links(), "page": page})


@routes.add("POST", "quit", "gm")
async def stop(visit: Visit) -> Response:
    if not (await visit.body(Quitting)).sure and (connected := visit.site.connected):
        message = plural(
            "{n} phone or display is connected, and will be cut off. Quit all the same?",
            "{n} phones or displays are connected, and will be cut off. Quit all the same?",
            connected,
        )
        raise GreffeError("connected", message)
    visit.site.is_quitting = True
    return json({})
