"""The processes that read whole campaigns. In a thread, that would delay every tap.

Each has only a pipe. The standard pool's queues have named semaphores, which outlive a server
that is killed.
"""

import asyncio
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Protocol, TypeVar, cast

from greffe.cli.web.live.pools import Pool
from greffe.projections.text.language import speaking, spoken
from greffe.replays.application.service import Application, Watch
from greffe.replays.errors import refusals_worded

T = TypeVar("T")

_WORKERS = 2


class _Pipe(Protocol):
    """Its class depends on the system."""

    def send(self, value: object, /) -> None: ...

    def recv(self) -> object: ...


class Workers:
    """A process starts only when one is wanted."""

    def __init__(self) -> None:
        self._workers = Pool(_worker)
        self._threads = ThreadPoolExecutor(_WORKERS, "workers")

    async def read(self, path: Path, watch: Watch, work: Callable[[Application], T]) -> T:
        job = partial(_read, path, watch, spoken(), work)
        return await asyncio.wrap_future(self._threads.submit(self._have_done, job))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()

    def _have_done(self, job: Callable[[], T]) -> T:
        with self._workers.lend() as pipe:
            pipe.send(job)
            outcome = pipe.recv()
        if isinstance(outcome, Exception):
            raise outcome
        return cast(T, outcome)


@contextmanager
def _worker() -> Iterator[_Pipe]:
    # A fork would copy the open file, and the locks that other threads hold.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with ours:
        with theirs:
            context.Process(target=_work, args=(theirs,), daemon=True).start()
        yield ours


def _work(pipe: _Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer.
    os.environ.pop("GREFFE_LOCK_TIMEOUT", None)  # No table waits here, so it can wait its turn.
    Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, ConnectionError):  # The server has closed its end.
        while True:
            pipe.send(_outcome_of(cast(Callable[[], object], pipe.recv())))


def _outcome_of(job: Callable[[], object]) -> object:
    try:
        return job()
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback is not pickled.
        return error


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _read(path: Path, watch: Watch, language: str, work: Callable[[Application], T]) -> T:
    with speaking(language), refusals_worded(), Application(path, watch=watch) as application:
        return work(application)
