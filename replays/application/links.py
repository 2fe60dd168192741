"""The keys of the table's link and of each seat's. They are kept on the screen."""

from msgspec import Struct

from greffe.domain import screen
from greffe.domain.table import AnyTable, CharacterId
from greffe.replays.application.recording.recorder import Recorder
from greffe.replays.application.recording.results import Recorded
from greffe.replays.application.world import World
from greffe.replays.storage.screen_log import ScreenLog

_KEY_BYTES = 16


class Keys(Struct, frozen=True):
    """Only the player characters who are still in the campaign have a seat."""

    table: str
    seats: dict[CharacterId, str]
    port: int | None = None

    def suit(self, table: AnyTable) -> bool:
        return bool(self.table) and self.seats.keys() == {player.id for player in table.players}


class HandOutKeys(Struct, frozen=True):
    """A key for whoever has none yet. `port` is remembered, so that old links keep working."""

    port: int | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        table = recorder.history.now
        kept = keys(recorder.screen, table)
        keyless = [player.id for player in table.players if player.id not in kept.seats]
        for seat in keyless if kept.table else (None, *keyless):
            recorder.conceal(screen.KeyIssued(new_key(recorder.world), seat))
        if self.port and self.port != kept.port:
            recorder.conceal(screen.PortChosen(self.port))
        return Recorded(None)


class Unseat(Struct, frozen=True):
    who: CharacterId

    def submit(self, recorder: Recorder) -> Recorded:
        recorder.table.player(self.who)
        return recorder.conceal(screen.KeyIssued(new_key(recorder.world), self.who))


def new_key(world: World) -> str:
    return world.random_bytes(_KEY_BYTES).hex()


def keys(behind: ScreenLog, table: AnyTable) -> Keys:
    issued: dict[CharacterId | None, str] = {}
    port = None
    for event in behind.housekeeping():
        match event:
            case screen.KeyIssued(key, seat):
                issued[seat] = key
            case screen.PortChosen():
                port = event.port
    seats = {player.id: issued[player.id] for player in table.players if player.id in issued}
    return Keys(issued.get(None, ""), seats, port)
