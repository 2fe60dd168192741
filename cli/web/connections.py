"""The server's connections: kept within bounds, so that the campaign's file can always be opened.

Uvicorn's own limit refuses requests, but accepts any number of connections, and keeps for ever
one that never sends a request.
"""

import asyncio
import sys
from operator import attrgetter
from time import monotonic

from uvicorn.protocols.http.h11_impl import H11Protocol

from greffe.cli.web import limits

_FILES_PER_CONNECTION = 2
_SELECTABLE_ON_WINDOWS = 512


def capacity() -> int:
    """Half of the files that this process may open, which on macOS are 256 until it asks."""
    if sys.platform == "win32":
        return _SELECTABLE_ON_WINDOWS // _FILES_PER_CONNECTION
    import resource

    wanted = limits.CONNECTIONS * _FILES_PER_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // _FILES_PER_CONNECTION


class Connection(H11Protocol):
    """At the limit, a newcomer takes the place of the idle connection that is longest silent."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.heard_at = monotonic()
        self.app_state = {"push": self.push}  # A request finds it in its `state`.
        while self._is_crowded and (idlest := self._longest_idle()):
            self.connections.discard(idlest)
            idlest.transport.abort()

    def data_received(self, data: bytes) -> None:
        self.heard_at = monotonic()
        super().data_received(data)

    def push(self, chunk: bytes) -> bool:
        """Add to the chunked body being sent, unless the reader is behind or gone.

        Waking a response's task to send it through the middleware costs several times as much.
        """
        if self.transport.is_closing() or self.transport.get_write_buffer_size():
            return False
        if self.cycle.response_complete or self.scope["http_version"] != "1.1":
            return False
        self.transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        return True

    @property
    def is_idle(self) -> bool:
        is_answered = self.cycle is None or self.cycle.response_complete
        return is_answered and not self.transport.get_write_buffer_size()

    @property
    def _is_crowded(self) -> bool:
        most = self.limit_concurrency
        return most is not None and len(self.connections) >= most

    def _longest_idle(self) -> "Connection | None":
        others = (c for c in self.connections if isinstance(c, Connection) and c is not self)
        return min((c for c in others if c.is_idle), key=attrgetter("heard_at"), default=None)
