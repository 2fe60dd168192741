"""What a game is given to draw its part of a seat, and what it gives back."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, Protocol, cast

from msgspec import Struct

from greffe.domain.character import CharacterId
from greffe.domain.games import part_of
from greffe.domain.log.entry import Entry, Throw
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.feed import FeedItem
from greffe.replays.application.view import View


class Lately:
    """The latest entry of each kind and character, in this session and the one before."""

    def __init__(self) -> None:
        self._session = self._head = 0
        self._latest: dict[tuple[type, CharacterId | None], Entry] = {}

    def follow(self, view: View) -> None:
        if view.entries == self._head:
            return
        if (session := view.table.session) != self._session:
            self._session, self._head, self._latest = session, 0, {}
        unread = map(view.scope.entry, range(view.entries, self._head, -1))
        for entry in reversed(list(takewhile(lambda one: one.session >= session - 1, unread))):
            who = getattr(entry.command, "who", None)
            self._latest[type(entry.command), who] = entry
        self._head = view.entries

    def latest(self, kind: type, who: CharacterId | None = None) -> Entry | None:
        return self._latest.get((kind, who))

    def last_for(self, who: CharacterId) -> int:
        """The number of the latest entry that is not another character's."""
        own = (entry for (_kind, whose), entry in self._latest.items() if whose in (who, None))
        return max((entry.entry for entry in own), default=0)


class Called(Struct, frozen=True):
    """`test` is the action that answers the call, and `seen` its stamp."""

    call: CallView
    test: Any
    seen: str


class Player(Struct, frozen=True):
    """A seat during a session. `rows` is the feed, and `result` their last roll in the scene."""

    view: View
    who: CharacterId
    called: Called | None
    result: FeedItem | None
    rows: Sequence[FeedItem]
    lately: Lately
    drawn_only: bool


class Stages(Struct, frozen=True):
    """What may fill the Play tab, drawn. The first that is not empty, or set aside, does."""

    call: str = ""
    threat: str = ""
    result: str = ""
    turn: str = ""
    rest: str = ""


class GameSeat(Protocol):
    PREVIEWED: tuple[type[Throw], ...]

    def stages(self, player: Player) -> Stages: ...

    def prospect(self, view: View, roll: Any) -> str:
        """The dice, odds and price of a roll of a `PREVIEWED` kind, as far as the view knows."""


def game_seat(game: str) -> GameSeat:
    return cast(GameSeat, part_of(game, "greffe.cli.web.{game}.seat"))
