"""The box on a seat where a player writes their character's memory of the evening."""

from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.cli.web.pages.rendering import redraw
from greffe.domain.character import CharacterId
from greffe.projections.sessions.written import memories_of
from greffe.replays.application.view import View


class Memories:
    """They are public, so the session is read once for all the seats."""

    def __init__(self) -> None:
        self._head = 0
        self._written: dict[CharacterId, str] = {}

    def box(self, view: View, who: CharacterId) -> str:
        table = view.table
        if table.in_session or not table.session:
            return ""
        if self._head != view.entries:
            self._head, self._written = view.entries, memories_of(view.episode(None))
        name, written = table.characters[who].name, self._written.get(who, "")
        return redraw("box", name, table.session, written, SEAT_TEXT_LENGTH, library="memory")
