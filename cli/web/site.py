"""The site: the room being served, and all that the server knows beside it."""

import asyncio
import hmac
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from greffe.cli.web import addresses
from greffe.cli.web.limits import Bucket
from greffe.cli.web.live.engine import Engine
from greffe.cli.web.live.room import Room
from greffe.cli.web.live.workers import Workers
from greffe.cli.web.lobby import Lobby
from greffe.cli.web.pages.server_status import Reach, ServerStatus
from greffe.cli.web.received import Received
from greffe.cli.web.refusals import not_found
from greffe.domain.basics.notices import Notice, Why
from greffe.projections.text.language import speaking, spoken
from greffe.projections.text.lines import Line, Tone
from greffe.replays.actions.links import new_key
from greffe.replays.application.roles import GM, Reader
from greffe.replays.errors import GreffeError, refusals_worded
from greffe.replays.recording.results import warning_lines
from greffe.replays.recording.world import World

# Tells whoever started the server.
Warn = Callable[[list[Line]], object]


class ServerOptions(Struct, frozen=True):
    port: int | None = None
    lan: bool = False
    url: str | None = None
    drawn_only: bool = False


class Site:
    """`folder` is where the GM's page finds and creates campaigns.

    The GM's link works only on `gm_port`, which neither the network nor a proxy is given.
    A second start proves with `start_key` that it is no mere link, and so may name a file.
    """

    def __init__(
        self,
        options: ServerOptions,
        world: World,
        port: int,
        gm_port: int,
        folder: Path,
        warn: Warn,
    ) -> None:
        self.folder = folder
        self.choosing = asyncio.Lock()
        self.options = options
        self.world = world
        self.port = port
        self.gm_port = gm_port
        self.lan = options.lan
        self.gm_key = new_key(world)
        self.start_key = new_key(world)
        self.room: Room | None = None
        self.elsewhere: set[Path] = set()
        self.received = Received()
        self.workers = Workers()
        self.is_quitting = False
        self.buckets: defaultdict[Reader, Bucket] = defaultdict(Bucket)
        self._warn = warn
        self._lobby = Lobby()
        self._restored: dict[Path, Why] = {}
        self._language = spoken()
        self.addresses = addresses.lan_addresses() if self.lan else []
        self._picked = self._tunnel = ""
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, path: Path) -> None:
        room = Room(
            path, self.world, self._status(), partial(self._tell_restored, path), self._tell_lost
        )
        await room.open(self.port)
        await self._close_room()
        self.room = room
        self.redraw()

    async def close(self) -> None:
        await self._close_room()
        self.workers.close()
        self.received.close()

    async def _close_room(self) -> None:
        room, self.room = self.room, None
        if room is None:
            return
        try:
            # Ctrl-C cancels the first thing that is awaited once the server has stopped.
            await asyncio.shield(room.run(self._update_backup))
        finally:
            await room.close()

    def _update_backup(self, engine: Engine) -> None:
        # A file that is lost or busy must not hold the GM back.
        with suppress(GreffeError), refusals_worded(), speaking(self._language):
            if warnings := engine.application.update_backup().warnings:
                self._warn(warning_lines(warnings))

    def is_serving(self, path: Path) -> bool:
        return self.room is not None and self.room.path.resolve() == path.resolve()

    @property
    def connected(self) -> int:
        """How many of the players' links are in use."""
        return len(self.room.listeners.keys() - {self.gm_key}) if self.room else 0

    @property
    def has_a_gm(self) -> bool:
        """A players' log has no screen to show."""
        return self.room is None or self.room.engine.application.is_campaign

    @property
    def lobby(self) -> Lobby:
        """Requests lapse with the table's link that they came through."""
        if self.room and self._lobby.key != (key := self.room.engine.keys.table):
            self._lobby = Lobby(key)
        return self._lobby

    def reader(self, key: str, port: int) -> Reader:
        is_the_gms = hmac.compare_digest(key.encode(), self.gm_key.encode())
        if is_the_gms and port == self.gm_port and self.has_a_gm:
            return GM
        if self.room and key in self.room.engine.readers:
            return self.room.engine.readers[key]
        raise not_found()

    def links(self) -> dict[str, object]:
        gm = {"gm": f"http://{addresses.LOOPBACK}:{self.gm_port}/{self.gm_key}/"}
        if self.room is None:
            return {**gm}
        keys, link = self.room.engine.keys, self._status().link
        seats = {who: link(key) for who, key in keys.seats.items()}
        table = {"table": link(keys.table)}
        return {**gm, **table, "seats": seats} if self.has_a_gm else {**table}

    def switch(self, *, lan: bool) -> None:
        """Let the network in, or shut it out. The server sees it, and listens anew."""
        self.lan = lan
        self.addresses = addresses.lan_addresses() if lan else []
        self.redraw()

    def pick(self, ip: str) -> None:
        """Have the links use this one of the computer's addresses, for as long as it has it."""
        self._picked = ip
        self.redraw()

    def use_tunnel(self, url: str) -> None:
        self._tunnel = url
        self.redraw()

    def dismiss(self) -> None:
        """The GM has read that the campaign was restored."""
        if self.room:
            self._restored.pop(self.room.path, None)
        self.redraw()

    def _tell_restored(self, path: Path, notice: Notice) -> None:
        self._restored[path] = Why(notice.reason)
        with speaking(self._language):
            self._warn(warning_lines([notice]))
        self.redraw()

    def _tell_lost(self, message: str) -> None:
        self._warn([Line(message, Tone.WARNING)])

    def redraw(self) -> None:
        """Who is connected or waiting has changed. Nobody waits for the pages to show it."""
        if self.room and self.room.engine.status != self._status():
            self._tasks.add(task := asyncio.create_task(self._redraw(self.room)))
            task.add_done_callback(self._tasks.discard)

    async def _redraw(self, room: Room) -> None:
        room.engine.status = self._status()
        with suppress(GreffeError, RuntimeError):  # The file is busy, or the room is closed.
            await room.run(Engine.follow)

    def _status(self) -> ServerStatus:
        return ServerStatus(
            self._base,
            self.gm_key,
            self._reach,
            self.options.drawn_only,
            frozenset(self.room.listeners if self.room else ()),
            tuple((request.code, request.who) for request in self.lobby.waiting),
            self._restored.get(self.room.path) if self.room else None,
            tuple(self.addresses),
            f"http://{addresses.LOOPBACK}:{self.port}",
            self._tunnel,
        )

    @property
    def _reach(self) -> Reach:
        if self.options.url:
            return "proxy"
        if not self.lan:
            return "local"
        return "lan" if self.addresses else "offline"

    @property
    def _base(self) -> str:
        hosts = [address.ip for address in self.addresses] or [addresses.LOOPBACK]
        host = self._picked if self._picked in hosts else hosts[0]
        return self.options.url or f"http://{host}:{self.port}"
