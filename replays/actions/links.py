"""The keys of the table's link and of each seat's. They are kept on the screen."""

from msgspec import Struct

from greffe.domain.character import CharacterId
from greffe.domain.screen.housekeeping import KeyIssued, PortChosen, Restored, SeatTaken
from greffe.domain.table import AnyTable
from greffe.replays.actions.action import Action
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded
from greffe.replays.recording.world import World
from greffe.replays.storage.screen_log import ScreenLog

_KEY_BYTES = 16
# Older rules did not record that a seat was taken, so any of their keys may be on a phone.
_TAKEN_IS_RECORDED_SINCE = 3


class Keys(Struct, frozen=True):
    """Only the player characters who are still in the campaign have a seat.

    `taken` holds the seats whose link a device has, or may have.
    """

    table: str
    seats: dict[CharacterId, str]
    port: int | None = None
    taken: frozenset[CharacterId] = frozenset()

    def suit(self, table: AnyTable) -> bool:
        return bool(self.table) and self.seats.keys() == {player.id for player in table.players}


class HandOutKeys(Action, frozen=True, tag="keys"):
    """A key for whoever has none yet. `port` is remembered, so that old links keep working."""

    port: int | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        table = recorder.history.now
        kept = keys(recorder.screen, table)
        keyless = [player.id for player in table.players if player.id not in kept.seats]
        for seat in keyless if kept.table else (None, *keyless):
            recorder.conceal(KeyIssued(new_key(recorder.world), seat))
        if self.port and self.port != kept.port:
            recorder.conceal(PortChosen(self.port))
        return Recorded(None)


class Unseat(Action, frozen=True, tag="unseat"):
    """A new key for a seat or, with nobody, for the table."""

    who: CharacterId | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        if self.who is not None:
            recorder.table.player(self.who)
        return recorder.conceal(KeyIssued(new_key(recorder.world), self.who, unseats=True))


class TakeSeat(Action, frozen=True, tag="seat"):
    who: CharacterId

    def submit(self, recorder: Recorder) -> Recorded:
        return recorder.conceal(SeatTaken(self.who))


def new_key(world: World) -> str:
    return world.random_bytes(_KEY_BYTES).hex()


def keys(behind: ScreenLog, table: AnyTable) -> Keys:
    issued: dict[CharacterId | None, str] = {}
    taken: dict[CharacterId | None, bool] = {}
    port = None
    for entry in behind.housekeeping():
        match entry.event:
            case KeyIssued(key, seat):
                issued[seat], taken[seat] = key, entry.rules < _TAKEN_IS_RECORDED_SINCE
            case SeatTaken(seat):
                taken[seat] = True
            case Restored():
                issued.clear()
            case PortChosen(chosen):
                port = chosen
    seats = {player.id: issued[player.id] for player in table.players if player.id in issued}
    return Keys(issued.get(None, ""), seats, port, frozenset(filter(taken.get, seats)))
