"""Pictures that a page has sent ahead, and that wait in memory for the action which names them."""

from threading import Lock

from greffe.cli.web import limits
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.log import prose
from greffe.replays.actions.action import AnyAction
from greffe.replays.application.roles import Actor, Gm
from greffe.replays.application.scope import Scope, hash_of


class Tray:
    """One link's. When it is full, the oldest picture goes.

    Phones share the table's link, so a picture sent with a `ticket` is only had with that ticket.
    """

    def __init__(self) -> None:
        self._pictures: dict[tuple[str, str], bytes] = {}
        self._lock = Lock()

    def put(self, jpeg: bytes, ticket: str = "") -> str:
        picture = hash_of(jpeg)
        with self._lock:
            self._pictures[picture, ticket] = self._pictures.pop((picture, ticket), jpeg)
            if len(self._pictures) > limits.WAITING_PICTURES:
                del self._pictures[next(iter(self._pictures))]
        return picture

    def get(self, picture: str, ticket: str = "") -> bytes | None:
        with self._lock:
            return self._pictures.get((picture, ticket))

    def enclose(self, action: AnyAction, actor: Actor, scope: Scope) -> None:
        """Only the GM may name a picture of the campaign's: a hash must not open a secret one."""
        for picture in prose.texts_in(action, prose.PICTURES):
            if jpeg := self.get(picture):
                scope.enclose(jpeg)
            elif not isinstance(actor, Gm):
                raise Refusal(Why.NO_SUCH_PICTURE, field="picture")
