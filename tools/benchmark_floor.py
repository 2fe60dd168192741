"""The least that a live table can cost: one durable insert, relayed to a bare page.

python tools/benchmark_floor.py FILE prints its address, then serves until it is stopped.
"""

import asyncio
import sqlite3
import sys
from collections.abc import AsyncIterator

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from greffe.cli.web import addresses

_PAGE = """<!doctype html><body><ol></ol><script>
const stream = new EventSource("events");
stream.addEventListener("sync", () => (document.body.dataset.link = "live"));
stream.onmessage = ({ lastEventId, data }) => document.querySelector("ol").prepend(
  Object.assign(document.createElement("li"), { id: `e${lastEventId}`, textContent: data }));
</script>"""


def application(database: sqlite3.Connection) -> Starlette:
    queues: set[asyncio.Queue[bytes]] = set()

    async def actions(request: Request) -> Response:
        line = await request.body()
        entry = database.execute("INSERT INTO entries VALUES (?)", [line]).lastrowid
        for queue in queues:
            queue.put_nowait(b"id: %r\ndata: %b\n\n" % (entry, line))
        return JSONResponse({"entry": entry})

    async def chunks() -> AsyncIterator[bytes]:
        queues.add(queue := asyncio.Queue[bytes]())
        try:
            yield b"event: sync\ndata: {}\n\n"
            while True:
                yield await queue.get()
        finally:
            queues.remove(queue)

    async def events(request: Request) -> Response:
        return StreamingResponse(chunks(), media_type="text/event-stream")

    async def page(request: Request) -> Response:
        return HTMLResponse(_PAGE)

    posting = Route("/actions", actions, methods=["POST"])
    return Starlette(routes=[posting, Route("/events", events), Route("/", page)])


def main(path: str) -> None:
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA synchronous = EXTRA")
    database.execute("PRAGMA fullfsync = ON")
    database.execute("CREATE TABLE entries (line BLOB)")
    listener = addresses.listen(addresses.LOOPBACK, 0)
    print(f"http://{addresses.LOOPBACK}:{listener.getsockname()[1]}/", flush=True)
    config = uvicorn.Config(application(database), log_level="error", lifespan="off", ws="none")
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main(sys.argv[1])
