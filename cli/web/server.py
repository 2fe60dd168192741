"""Running the site on uvicorn, until Ctrl-C or Quit."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn

from greffe.cli.web import addresses, connections
from greffe.cli.web.routes.app import application
from greffe.cli.web.site import ServerOptions, Site, Warn
from greffe.projections.text.language import spoken
from greffe.replays.errors import GreffeError
from greffe.replays.recording.world import World

_LAST_WORDS_SECONDS = 2


class _Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        capacity = connections.capacity()
        config = uvicorn.Config(
            application(site, spoken()),
            log_level="error",
            access_log=False,  # It would print the keys.
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            http=connections.Connection,
            limit_concurrency=capacity,
            # The loop accepts some four backlogs before it closes anything. They must fit as well.
            backlog=capacity // 8,
            timeout_graceful_shutdown=_LAST_WORDS_SECONDS,
        )
        super().__init__(config)
        self._site = site
        self._lan = site.lan
        self.is_switching = False

    async def on_tick(self, counter: int) -> bool:
        should_stop = await super().on_tick(counter) or self._site.is_quitting
        self.is_switching = not should_stop and self._site.lan != self._lan
        return should_stop or self.is_switching

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every response to end, which a stream never does by itself."""
        if self._site.room:
            self._site.room.end_streams()
        for connection in list(self.server_state.connections):
            if connection.transport.get_write_buffer_size():  # Its reader has stopped reading.
                connection.transport.abort()
        await super().shutdown(sockets)


def run(
    folder: Path,
    last_port: int | None,
    options: ServerOptions,
    world: World,
    begin: Callable[[Site], Awaitable[None]],
    warn: Warn,
) -> None:
    """`begin` may open a campaign. Otherwise the GM's page chooses one in `folder`."""

    async def main(*listeners: socket.socket) -> None:
        port, gm_port = (listener.getsockname()[1] for listener in listeners)
        site = Site(options, world, port, gm_port, folder, warn)
        try:
            server = _Server(site)
            await begin(site)
            await server.serve([*listeners])
            while server.is_switching:
                server = _Server(site)
                await server.serve([_listen_anew(site), _listen_for_the_gm(site.gm_port)])
        finally:
            await site.close()

    with (
        addresses.listen(_host(options.lan), options.port, last_port) as for_players,
        _listen_for_the_gm() as for_the_gm,
        # Windows' own loop stops listening when a client resets before it is accepted (gh-93821).
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(main(for_players, for_the_gm))


def _listen_for_the_gm(port: int = 0) -> socket.socket:
    """Any free port will do, since the GM's link is new at each start."""
    return addresses.listen(addresses.LOOPBACK, port, alone=False)


def _listen_anew(site: Site) -> socket.socket:
    if site.lan:
        try:
            return addresses.listen(addresses.EVERYWHERE, site.port)
        except GreffeError:
            # Another program has this port on another of the machine's addresses.
            site.switch(lan=False)
    return addresses.listen(addresses.LOOPBACK, site.port, alone=False)


def _host(lan: bool) -> str:
    return addresses.EVERYWHERE if lan else addresses.LOOPBACK
