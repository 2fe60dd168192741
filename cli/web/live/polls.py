"""Streams that a page takes a piece at a time, since a proxy holds back what has no end."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from greffe.cli.web.live.streams import EventStream

_RETURN_SECONDS = 8


class Polls:
    """A stream stays open between two polls, and so its page counts as connected."""

    def __init__(self) -> None:
        self._resting: dict[Hashable, tuple[EventStream, asyncio.TimerHandle]] = {}

    async def take(
        self,
        name: Hashable,
        listen: Callable[[], Awaitable[EventStream]],
        let_go: Callable[[EventStream], None],
    ) -> bytes:
        """The next messages under this name. A ping ends the wait, if nothing else does."""
        stream = self._wake(name)
        if stream and stream.is_closed:
            let_go(stream)
        if stream is None or stream.is_closed:
            stream = await listen()

        def lapse() -> None:
            if left := self._wake(name):
                let_go(left)

        try:
            return await stream.take()
        finally:
            lapse()  # A proxy may have sent the same poll twice.
            timer = asyncio.get_running_loop().call_later(_RETURN_SECONDS, lapse)
            self._resting[name] = (stream, timer)

    def _wake(self, name: Hashable) -> EventStream | None:
        if name not in self._resting:
            return None
        stream, timer = self._resting.pop(name)
        timer.cancel()
        return stream
