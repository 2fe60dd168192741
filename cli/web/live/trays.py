"""Pictures that a page has sent ahead, and that wait in memory for the action which names them."""

from greffe.cli.web import limits
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.log import prose
from greffe.replays.actions.action import AnyAction
from greffe.replays.application.roles import Actor, Gm
from greffe.replays.application.scope import Scope, hash_of


class Tray:
    """One link's. When it is full, the oldest picture goes."""

    def __init__(self) -> None:
        self._pictures: dict[str, bytes] = {}

    def put(self, jpeg: bytes) -> str:
        self._pictures.pop(picture := hash_of(jpeg), None)
        self._pictures[picture] = jpeg
        if len(self._pictures) > limits.WAITING_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        return picture

    def get(self, picture: str) -> bytes | None:
        return self._pictures.get(picture)

    def enclose(self, action: AnyAction, actor: Actor, scope: Scope) -> None:
        """Only the GM may name a picture of the campaign's: a hash must not open a secret one."""
        for picture in prose.texts_in(action, prose.PICTURES):
            if jpeg := self.get(picture):
                scope.enclose(jpeg)
            elif not isinstance(actor, Gm):
                raise Refusal(Why.NO_SUCH_PICTURE, field="picture")
