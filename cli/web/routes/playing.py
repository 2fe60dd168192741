"""The routes of an evening: the page, its state and its events."""

from collections.abc import AsyncIterator, Callable
from functools import partial

from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from greffe.cli.reply import Reply
from greffe.cli.web.live.audiences import digest_of
from greffe.cli.web.live.engine import Engine
from greffe.cli.web.live.streams import EventStream
from greffe.cli.web.pages import rendering
from greffe.cli.web.routes import campaigns
from greffe.cli.web.routes.register import ANYONE, Routes, Visit, json, whole_number

routes = Routes()


@routes.add("GET", "", *ANYONE)
async def page(visit: Visit) -> Response:
    if visit.site.room is None:
        return await campaigns.page(visit)

    def drawn(engine: Engine) -> str:
        view = engine.view(visit.key, visit.reader)
        parts, table, head = engine.parts(view), view.table, view.entries
        return rendering.page(
            visit.role, parts=parts, drawn=digest_of(parts), table=table, head=head, who=visit.who
        )

    return HTMLResponse(await visit.room.run(drawn))


@routes.add("GET", "state", *ANYONE)
async def state(visit: Visit) -> Response:
    def read(engine: Engine) -> bytes:
        view = engine.view(visit.key, visit.reader)
        keys: dict[str, object] = {
            "role": visit.role,
            "who": visit.who,
            "entries": view.entries,
            "fingerprint": view.fingerprint,
            **view.sheets().keys(),
            "calls": view.calls(),
        }
        if visit.role == "seat":
            keys["whispers"] = [
                {"text": p.text, "speaker": p.speaker, "session": p.session, "after": p.after}
                for p in view.notes().all
            ]
        if visit.role == "gm":
            keys["seats"] = {who: engine.status.link(k) for who, k in engine.keys.seats.items()}
            keys["requests"] = [{"code": c, "who": who} for c, who in engine.status.requests]
        return Reply(keys).json()

    return json(await visit.room.run(read))


@routes.add("GET", "events", *ANYONE)
async def events(visit: Visit) -> Response:
    room, header = visit.room, visit.request.headers.get("last-event-id")
    last_seen = whole_number(header, "Last-Event-ID") if header else visit.number("after")
    drawn = visit.request.query_params.get("drawn", "")

    async def listen() -> EventStream:
        stream = await room.listen(visit.key, visit.reader, last_seen, drawn)
        visit.site.redraw()
        return stream

    def let_go(stream: EventStream) -> None:
        room.let_go(stream)
        visit.site.redraw()

    if poller := visit.request.query_params.get("poll"):
        return PlainTextResponse(await room.polls.take((visit.key, poller), listen, let_go))
    stream = await listen()
    return EventStreamResponse(stream.chunks(visit.request.state.push), partial(let_go, stream))


class EventStreamResponse(StreamingResponse):
    """Calls `at_end` however it ends, even if it never got to send anything."""

    def __init__(self, chunks: AsyncIterator[bytes], at_end: Callable[[], None]) -> None:
        super().__init__(
            chunks, media_type="text/event-stream", headers={"x-accel-buffering": "no"}
        )
        self._at_end = at_end

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._at_end()
