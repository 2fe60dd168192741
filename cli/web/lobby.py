"""The lobby: phones that have asked for a seat, and wait for the GM. It is kept in memory only."""

import secrets
from time import monotonic
from typing import Literal

from msgspec import Struct

from greffe.cli.web import limits
from greffe.cli.web.refusals import too_many
from greffe.domain.character import CharacterId
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

_CODES = range(10, 100)


class SeatRequest(Struct):
    """The phone and the GM both see `code`, and can say it aloud. Only the phone has `ticket`.

    Once admitted, it holds the `key` that the seat then had.
    """

    who: CharacterId
    ticket: str
    code: str
    lapses_at: float
    state: Literal["waiting", "admitted", "refused"] = "waiting"
    key: str = ""


class Lobby:
    """The requests that were made with one `key` of the table's."""

    def __init__(self, key: str = "") -> None:
        self.key = key
        self._requests: dict[str, SeatRequest] = {}

    @property
    def waiting(self) -> list[SeatRequest]:
        self._requests = {t: r for t, r in self._requests.items() if r.lapses_at > monotonic()}
        return [request for request in self._requests.values() if request.state == "waiting"]

    def ask(self, who: CharacterId, ticket: str = "") -> SeatRequest:
        """A phone that names its own ticket has one request at most, however often it asks."""
        taken = {request.code for request in self.waiting if request.ticket != ticket}
        if (earlier := self._requests.get(ticket)) and earlier.who == who:
            return earlier
        if len(taken) >= limits.WAITING_REQUESTS:
            raise too_many()
        code = secrets.choice([str(code) for code in _CODES if str(code) not in taken])
        request = SeatRequest(
            who, ticket or secrets.token_hex(16), code, monotonic() + limits.REQUEST_SECONDS
        )
        self._requests[request.ticket] = request
        return request

    def withdraw(self, ticket: str) -> None:
        self._requests.pop(ticket, None)

    def by_ticket(self, ticket: str) -> SeatRequest:
        request = self._requests.get(ticket)
        return _found(request if request and request.lapses_at > monotonic() else None)

    def by_code(self, code: str, who: CharacterId) -> SeatRequest:
        return _found(next((r for r in self.waiting if (r.code, r.who) == (code, who)), None))


def _found(request: SeatRequest | None) -> SeatRequest:
    if request is None:
        raise GreffeError("not_found", _("This request has lapsed. Ask for the seat again."))
    return request
