"""The processes that read whole campaigns. A thread would keep the interpreter from every tap."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from threading import Thread
from typing import TypeVar

from greffe.projections.text.language import speaking, spoken
from greffe.replays.application.service import Application, Watch
from greffe.replays.errors import refusals_worded

T = TypeVar("T")

_WORKERS = 2


class Workshop:
    """A process starts only when one is wanted."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def read(self, path: Path, watch: Watch, work: Callable[[Application], T]) -> T:
        # A fork would copy the open file, and the locks that other threads hold.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(_WORKERS, context, _settle_in)
        try:
            return await asyncio.wrap_future(self._pool.submit(_read, path, watch, spoken(), work))
        except BrokenExecutor:
            self.close()
            raise

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(wait=False, cancel_futures=True)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer.
    os.environ.pop("GREFFE_LOCK_TIMEOUT", None)  # No table waits here, so it can wait its turn.
    Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _read(path: Path, watch: Watch, language: str, work: Callable[[Application], T]) -> T:
    with speaking(language), refusals_worded(), Application(path, watch=watch) as application:
        return work(application)
