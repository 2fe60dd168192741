"""A room: one served campaign, as the event loop sees it. Nothing here waits on the file."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

from greffe.cli.web import limits
from greffe.cli.web.live.drops import Inbox
from greffe.cli.web.live.engine import Delivery, Engine
from greffe.cli.web.live.polls import Polls
from greffe.cli.web.live.pools import Pool
from greffe.cli.web.live.streams import EventStream, message
from greffe.cli.web.live.workers import Workers
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.cli.web.refusals import too_many
from greffe.domain.basics.notices import Notice
from greffe.replays.actions.links import new_key
from greffe.replays.application.roles import EVERYONE, Reader
from greffe.replays.application.service import Application, outwaiting_threads
from greffe.replays.errors import GreffeError, refusals_worded
from greffe.replays.recording.world import World

T = TypeVar("T")

_POLL_SECONDS = 0.2
_PING_SECONDS = 10
_READING_THREADS = 4


class Room:
    """The engine has a thread to itself. Readings get others, and long ones another process."""

    def __init__(
        self,
        path: Path,
        world: World,
        status: ServerStatus,
        on_restored: Callable[[Notice], object],
        on_lost: Callable[[str], object],
    ) -> None:
        self.path = path
        self.world = world
        self.streams: set[EventStream] = set()
        self.polls = Polls()
        self.inbox = Inbox()
        self.darkroom = asyncio.Lock()  # Decoding a picture can take hundreds of megabytes.
        self.trouble: str | None = None
        self._on_lost = on_lost
        self._loop = asyncio.get_running_loop()
        self._engine_thread = ThreadPoolExecutor(1, "engine")
        self._reading_threads = ThreadPoolExecutor(_READING_THREADS, "reading")
        self._workers = Workers()
        self._opened = ExitStack()
        application = self._opened.enter_context(Application(path, world))
        # Each keeps what it has folded, and so has only the new entries to read.
        self._readers = Pool(lambda: Application(path, world, application.watch))
        self._opened.callback(self._readers.close)
        self.engine = Engine(
            application,
            status,
            lambda due: self._loop.call_soon_threadsafe(_deliver, due),
            lambda notice: self._loop.call_soon_threadsafe(on_restored, notice),
        )
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self, port: int) -> None:
        try:
            await self.run(lambda engine: engine.open(port, new_key(self.world)))
            await self.run(Engine.follow)
        except GreffeError:
            await self.close()
            raise
        self._tasks = [asyncio.create_task(self._follow()), asyncio.create_task(self._ping())]

    async def close(self) -> None:
        self.end_streams()
        for task in self._tasks:
            task.cancel()
        await self.inbox.replace(None)
        await self._loop.run_in_executor(self._engine_thread, self._opened.close)
        self._engine_thread.shutdown(wait=False)
        self._reading_threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()

    async def run(self, work: Callable[[Engine], T]) -> T:
        return await self._on(self._engine_thread, lambda: work(self.engine))

    async def read(self, work: Callable[[Application], T]) -> T:
        def reading() -> T:
            with self._readers.lend() as application:
                application.view(EVERYONE)  # Catch up with the file.
                return work(application)

        return await self._on(self._reading_threads, reading)

    async def read_at_length(self, work: Callable[[Application], T]) -> T:
        """For what may go through the whole campaign. `work` and its result are pickled."""
        return await self._workers.read(self.path, self.engine.application.watch, work)

    async def listen(
        self, key: str, reader: Reader, last_seen: int | None, drawn: str = ""
    ) -> EventStream:
        if self.listeners[key] >= limits.STREAMS_PER_LINK:
            raise too_many()
        self.streams.add(stream := EventStream(key))
        try:
            await self.run(lambda engine: engine.join(stream, reader, last_seen, drawn))
        except BaseException:
            self.let_go(stream)
            raise
        return stream

    def let_go(self, stream: EventStream) -> None:
        stream.close()
        self.streams.discard(stream)
        with suppress(RuntimeError):  # The room is closed.
            self._engine_thread.submit(self.engine.leave, stream)

    def end_streams(self) -> None:
        for stream in self.streams:
            stream.close()

    @property
    def listeners(self) -> Counter[str]:
        return Counter(stream.key for stream in self.streams if not stream.is_closed)

    async def _on(self, thread: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        def worded() -> T:
            # Our own long command is no other program, and must not be called one.
            with refusals_worded(), outwaiting_threads():
                return work()

        # The language is in the context, which a thread does not inherit.
        return await self._loop.run_in_executor(thread, copy_context().run, worded)

    async def _ping(self) -> None:
        """A page cannot see a comment, and must know that its stream still lives."""
        while True:
            await asyncio.sleep(_PING_SECONDS)
            for stream in self.streams:
                stream.put(message({}, event="ping"))

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            trouble = None
            try:
                await self.run(Engine.follow)
            except GreffeError as error:
                trouble = error.code
                if trouble == "no_campaign" != self.trouble:
                    self._on_lost(error.message)
            except Exception:
                if self.trouble != (trouble := "fault"):
                    logging.getLogger(__name__).exception("The pages could not be drawn.")
                # Each page comes back for all of itself, and only one that is at fault is refused.
                for stream in list(self.streams):
                    self.let_go(stream)
            if trouble != self.trouble:
                self.trouble = trouble
                for stream in self.streams:
                    stream.put(message({"code": trouble}, event="trouble"))


def _deliver(delivery: Delivery) -> None:
    for stream, chunk in delivery:
        if chunk is None:
            stream.close()
        else:
            stream.put(chunk)
