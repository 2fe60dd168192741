"""The register of routes. Each names the links that may take it, and all others are refused."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from tempfile import TemporaryFile
from typing import IO, Literal, TypeVar

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.web import limits
from greffe.cli.web.live.room import Room
from greffe.cli.web.live.submissions import misfit
from greffe.cli.web.refusals import forbidden
from greffe.cli.web.site import Site
from greffe.projections.text.language import _
from greffe.replays.application.roles import Gm, Reader, Seat
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError

T = TypeVar("T")
Role = Literal["gm", "seat", "table"]
ANYONE: tuple[Role, ...] = ("gm", "seat", "table")

_FLAG_VALUES = {
    **dict.fromkeys(("true", "1", "yes", "on"), True),
    **dict.fromkeys(("false", "0", "no", "off"), False),
}


class Visit(Struct, frozen=True):
    """A request that came through a link which works."""

    request: Request
    site: Site
    key: str
    reader: Reader

    @classmethod
    def of(cls, request: Request) -> "Visit":
        site, key = request.app.state.site, request.path_params["key"]
        _host, port = request.scope["server"]  # From the socket, and so from no header.
        return cls(request, site, key, site.reader(key, port))

    @property
    def role(self) -> Role:
        return "gm" if isinstance(self.reader, Gm) else "seat" if self.who else "table"

    @property
    def who(self) -> str | None:
        return self.reader.who if isinstance(self.reader, Seat) else None

    @property
    def ticket(self) -> str:
        """What tells one phone from the others on its link."""
        return self.request.query_params.get("ticket", "")

    @property
    def room(self) -> Room:
        if self.site.room is None:
            raise GreffeError("no_campaign", _("No campaign is open. Choose or create one."))
        return self.site.room

    def number(self, name: str) -> int | None:
        return whole_number(self.request.query_params.get(name), name)

    def flag(self, name: str) -> bool:
        """A flag of the query, which is on if it stands alone."""
        typed = self.request.query_params.get(name, "false") or "true"
        if (value := _FLAG_VALUES.get(typed.lower())) is None:
            raise not_one_of(("true", "false"), name)
        return value

    async def read(self, work: Callable[[Application], T]) -> T:
        # The terminal may have unseated this link an instant ago.
        await self.room.run(lambda engine: engine.view(self.key, self.reader))
        return await self.room.read(work)

    async def read_at_length(self, work: Callable[[Application], T]) -> T:
        await self.room.run(lambda engine: engine.view(self.key, self.reader))
        return await self.room.read_at_length(work)

    @asynccontextmanager
    async def upload(self, most: int, too_large: GreffeError) -> AsyncIterator[IO[bytes]]:
        """The body as a file, which waits on the disk."""
        if (whole_number(self.request.headers.get("content-length"), "content-length") or 0) > most:
            raise too_large
        with TemporaryFile() as file:
            async for chunk in self.request.stream():
                if file.tell() + len(chunk) > most:
                    raise too_large
                file.write(chunk)
            file.seek(0)
            yield file

    async def body(self, shape: type[T]) -> T:
        received = bytearray()
        async for chunk in self.request.stream():
            received += chunk
            if len(received) > limits.BODY_BYTES:
                raise GreffeError("too_large", _("A request is at most 128 kB."))
        try:
            return msgspec.json.decode(received, type=shape)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise misfit(error) from None


Handler = Callable[[Visit], Awaitable[Response]]


class LinkRoute(Route):
    """A route under every link. Its key and its role are checked before `handler` is called."""

    def __init__(self, method: str, name: str, roles: tuple[Role, ...], handler: Handler) -> None:
        async def endpoint(request: Request) -> Response:
            if (visit := Visit.of(request)).role not in roles:
                raise forbidden()
            return await handler(visit)

        super().__init__(f"/{{key}}/{name}", endpoint, name=name)
        self.method, self.roles = method, roles
        self.methods = {method}  # Starlette would add HEAD, which would open an event stream.


class Routes(list[LinkRoute]):
    def add(self, method: str, path: str, *roles: Role) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.append(LinkRoute(method, path, roles, handler))
            return handler

        return register


def whole_number(typed: str | None, name: str) -> int | None:
    if typed and not (typed.isascii() and typed.isdecimal() and len(typed) <= 12):
        raise UsageError(_("{name} must be a whole number.", name=name))
    return int(typed) if typed else None


def not_one_of(choices: Iterable[str], name: str) -> UsageError:
    return UsageError(
        _("{parameter} takes one of: {choices}.", parameter=name, choices=", ".join(choices))
    )


def json(keys: Mapping[str, object] | bytes, status: int = 200) -> Response:
    body = keys if isinstance(keys, bytes) else Reply(keys).json()
    return Response(body, status, media_type="application/json")
