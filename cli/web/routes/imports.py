"""The routes that bring in what the GM drops on the screen. They take bytes, and never a path."""

import asyncio
from secrets import token_hex

from msgspec import Struct
from starlette.responses import Response

from greffe.cli.web.live import drops
from greffe.cli.web.live.engine import Engine
from greffe.cli.web.pages.gm.import_preview import preview, told
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.replays.actions.imports.context import Tally
from greffe.replays.application import imports
from greffe.replays.importing import folders
from greffe.replays.importing.delivery import Delivery

routes = Routes()


class Announced(Struct, frozen=True):
    """What a page is about to send, so that too much is refused before any of it comes."""

    files: int
    size: int


@routes.add("POST", "imports", "gm")
async def begin(visit: Visit) -> Response:
    coming = await visit.body(Announced)
    if coming.files > folders.MOST_FILES or coming.size > folders.MOST_UNPACKED_BYTES:
        raise drops.too_much()
    await visit.room.inbox.replace(drops.Drop(key := token_hex(16)))
    return json({"drop": key})


@routes.add("POST", "imports/file", "gm")
async def add(visit: Visit) -> Response:
    """The body is the file, and `name` its path among those that came with it."""
    inbox, name = visit.room.inbox, visit.request.query_params.get("name", "")
    most = inbox.find(key := _key(visit)).room_left
    async with visit.upload(most, drops.too_much()) as file, inbox.hold(key) as drop:
        await asyncio.to_thread(drop.add, name, file)
    return json({})


@routes.add("POST", "imports/preview", "gm")
async def read(visit: Visit) -> Response:
    room = visit.room
    game = await room.read(lambda application: application.game)
    async with room.inbox.hold(_key(visit)) as drop:
        delivery = await asyncio.to_thread(drop.read, game)
        report = await room.run(lambda engine: _record(engine, delivery, dry_run=True))
        return json({"html": await asyncio.to_thread(preview, delivery, report)})


@routes.add("GET", "imports/progress", "gm")
async def progress(visit: Visit) -> Response:
    drop = visit.room.inbox.find(_key(visit))
    return json({"done": drop.done, "pictures": drop.pictures})


@routes.add("POST", "imports/record", "gm")
async def record(visit: Visit) -> Response:
    async with visit.room.inbox.hold(_key(visit)) as drop:
        if (delivery := drop.delivery) is None:
            raise drops.gone()
        report = await visit.room.run(lambda engine: _record(engine, delivery, dry_run=False))
    await _forget(visit)
    return json({"told": told(report), "is_new": report.tally != Tally()})


@routes.add("POST", "imports/cancel", "gm")
async def cancel(visit: Visit) -> Response:
    await _forget(visit)
    return json({})


async def _forget(visit: Visit) -> None:
    if visit.room.inbox.has(_key(visit)):
        await visit.room.inbox.replace(None)


def _key(visit: Visit) -> str:
    return visit.request.query_params.get("drop", "")


def _record(engine: Engine, delivery: Delivery, *, dry_run: bool) -> imports.ImportReport:
    return imports.record(engine.application, delivery, dry_run=dry_run)
