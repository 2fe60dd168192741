"""A stream of server-sent events: filled by the engine's thread, emptied by the event loop."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable

import msgspec

from greffe.cli.web import limits

_OPENING = b"retry: 1000\n\n"


def message(data: object, *, entry: int | None = None, event: str | None = None) -> bytes:
    head = (f"event: {event}\n" if event else "") + (f"id: {entry}\n" if entry else "")
    return b"%bdata: %b\n\n" % (head.encode(), msgspec.json.encode(data))


class EventStream:
    """Only the event loop calls its methods. `key` is the link that opened it."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.is_closed = False
        self._unsent: deque[bytes] = deque([_OPENING])
        self._woken = asyncio.Event()
        self._push: Callable[[bytes], bool] | None = None

    def put(self, chunk: bytes) -> None:
        """A reader that falls too far behind is let go, and catches up when it comes back."""
        if len(self._unsent) >= limits.UNSENT_MESSAGES:
            self.close()
        elif not self.is_closed and (self._unsent or not (self._push and self._push(chunk))):
            self._unsent.append(chunk)
            self._woken.set()

    def close(self) -> None:
        self.is_closed = True
        self._unsent.clear()
        self._woken.set()

    async def take(self, push: Callable[[bytes], bool] | None = None) -> bytes:
        """All that is unsent, once there is some. A closed stream gives nothing.

        Until then, each chunk is first offered to `push`, which says whether it has sent it.
        """
        self._push = push
        try:
            while not (self._unsent or self.is_closed):
                self._woken.clear()
                await self._woken.wait()
        finally:
            self._push = None
        unsent = b"".join(self._unsent)
        self._unsent.clear()
        return unsent

    async def chunks(self, push: Callable[[bytes], bool]) -> AsyncIterator[bytes]:
        while chunk := await self.take(push):
            yield chunk
