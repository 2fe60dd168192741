"""The parts of each reader's page. Each is made from that reader's view, and from no other."""

from typing import NamedTuple

from greffe.cli.web.pages import display, gm, proposals, seat
from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.kept import Kept
from greffe.cli.web.pages.memory import Memories
from greffe.cli.web.pages.player import Lately
from greffe.cli.web.pages.previously import Previously
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.character import CharacterId
from greffe.projections.reports.calls import CallView
from greffe.projections.text.language import spoken
from greffe.replays.actions.links import Keys
from greffe.replays.application.roles import Gm, Seat
from greffe.replays.application.view import View


class _Common(NamedTuple):
    """What is the same on every player's page, in one language, after so many `entries`."""

    entries: int
    calls: list[CallView]
    edition: str


class Painter:
    """Keeps what is slow to read: what all players have in common, and what is each one's own."""

    def __init__(self) -> None:
        self._common: dict[str, _Common] = {}
        self._own: dict[tuple[CharacterId, str], dict[str, str]] = {}
        self._board, self._seats = Kept(), Kept()
        self._lately = Lately()
        self._memories = Memories()
        self._previously = Previously()

    def forget_secrets(self) -> None:
        for holder in (self._own, self._board, self._seats):
            holder.clear()

    def parts(self, view: View, feed: Feed, status: ServerStatus, keys: Keys) -> dict[str, str]:
        if isinstance(view.reader, Gm):
            return gm.parts(view, feed, status, keys, self._board)
        _entries, calls, edition = self._in_common(view, feed)
        if not isinstance(view.reader, Seat):
            parts = display.parts(view.table, calls, feed, status, keys)
            return parts | {"previously": self._previously.part(view, feed)}
        who = view.reader.who
        if (name := (who, spoken())) not in self._own:
            self._own[name] = {
                "whispers": seat.notebook(view),
                "proposal": proposals.standing(view),
            }
        self._lately.follow(view)
        return {
            **seat.parts(view, who, calls, feed, self._lately, status, self._seats),
            **self._own[name],
            "memory": self._memories.box(view, who),
            "edition": edition,
        }

    def _in_common(self, view: View, feed: Feed) -> _Common:
        known = self._common.get(spoken())
        if known is None or known.entries != view.entries:
            known = _Common(view.entries, view.calls(), seat.edition(view.table, feed))
            self._common[spoken()] = known
        return known
