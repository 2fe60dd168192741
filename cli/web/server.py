"""Running the site on uvicorn, until Ctrl-C."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from greffe.cli.web import addresses, limits
from greffe.cli.web.routes.door import application
from greffe.cli.web.site import Options, Site
from greffe.projections.text.language import spoken
from greffe.replays.application.world import World

_LAST_WORDS_SECONDS = 2


class _Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        config = uvicorn.Config(
            application(site, spoken()),
            log_level="error",
            access_log=False,  # It would print the keys.
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_graceful_shutdown=_LAST_WORDS_SECONDS,
        )
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every response to end, which a stream never does by itself."""
        if self._site.room:
            self._site.room.end_streams()
        await super().shutdown(sockets)


def run(
    path: Path, last_port: int | None, options: Options, world: World, ready: Callable[[Site], None]
) -> None:
    async def main(listener: socket.socket) -> None:
        site = Site(options, world, listener.getsockname()[1])
        await site.open(path)
        try:
            server = _Server(site)
            ready(site)
            await server.serve([listener])
        finally:
            await site.close()

    host = addresses.EVERYWHERE if options.lan else addresses.LOOPBACK
    with addresses.listen(host, options.port, last_port) as listener:
        asyncio.run(main(listener))
