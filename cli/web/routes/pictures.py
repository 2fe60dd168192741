"""The routes that take a picture from a page, and serve one to a reader who may see it now."""

import asyncio

from starlette.responses import Response

from greffe.cli.web.refusals import not_found, too_many
from greffe.cli.web.routes.register import ANYONE, Routes, Visit, json
from greffe.replays.importing import pictures

routes = Routes()

# A browser keeps the bytes, and asks each time whether it may still show them.
_KEPT = {"cache-control": "private, no-cache", "content-encoding": "identity"}


@routes.add("POST", "pictures", *ANYONE)
async def upload(visit: Visit) -> Response:
    """The body is the file. A player only ever sends a portrait."""
    room, is_gm = visit.room, visit.role == "gm"
    if not is_gm and not visit.site.buckets[visit.reader].take():
        raise too_many()
    side = pictures.SIDE if is_gm and not visit.flag("portrait") else pictures.PORTRAIT_SIDE
    async with visit.upload(pictures.MOST_BYTES, pictures.too_large()) as file, room.darkroom:
        jpeg = await asyncio.to_thread(lambda: pictures.prepared(file.read(), side))
    return json({"picture": room.engine.trays[visit.key].put(jpeg, visit.ticket)})


@routes.add("GET", "pictures/{picture}", *ANYONE)
async def picture(visit: Visit) -> Response:
    asked = visit.request.path_params["picture"]
    jpeg = await visit.read(lambda application: application.view(visit.reader).picture(asked))
    if not (jpeg := jpeg or visit.room.engine.trays[visit.key].get(asked, visit.ticket)):
        raise not_found()
    headers = _KEPT | {"etag": f'"{asked}"'}
    if visit.request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(jpeg, media_type="image/jpeg", headers=headers)
