"""The keys of the table's link and of each seat's. They are kept on the screen."""

from msgspec import Struct

from greffe.domain import screen
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending.corrections import Undo, last_live
from greffe.domain.log.entry import Entry, Permanence
from greffe.domain.table import AnyTable, CharacterId
from greffe.projections.text.language import _
from greffe.replays.application.recording.recorder import Recorder
from greffe.replays.application.recording.results import Recorded
from greffe.replays.application.world import World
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
    """A new key for a seat or, with nobody, for the table."""

    who: CharacterId | None

    def submit(self, recorder: Recorder) -> Recorded:
        if self.who is not None:
            recorder.table.player(self.who)
        return recorder.conceal(screen.KeyIssued(new_key(recorder.world), self.who, unseats=True))


class TakeSeat(Struct, frozen=True):
    who: CharacterId

    def submit(self, recorder: Recorder) -> Recorded:
        return recorder.conceal(screen.SeatTaken(self.who))


class UndoLast(Struct, frozen=True):
    """A plain undo. Just after `unseat`, it would reach a command that the GM has not in mind."""

    why: str = ""

    def submit(self, recorder: Recorder) -> Recorded:
        public = last_live(recorder.history)
        secret = recorder.screen.last_live(public.entry)
        ended = _last_ending(recorder.screen)
        if ended and (ended.entry > secret.entry if secret else ended.after >= public.entry):
            raise _before_secret(recorder.screen, secret) if secret else _before_entry(public)
        return recorder.record(Undo(self.why))


def new_key(world: World) -> str:
    return world.random_bytes(_KEY_BYTES).hex()


def keys(behind: ScreenLog, table: AnyTable) -> Keys:
    issued: dict[CharacterId | None, str] = {}
    taken: dict[CharacterId | None, bool] = {}
    port = None
    for entry in behind.housekeeping():
        match entry.event:
            case screen.KeyIssued(key, seat):
                issued[seat], taken[seat] = key, entry.rules < _TAKEN_IS_RECORDED_SINCE
            case screen.SeatTaken(seat):
                taken[seat] = True
            case screen.Restored():
                issued.clear()
            case screen.PortChosen(chosen):
                port = chosen
    seats = {player.id: issued[player.id] for player in table.players if player.id in issued}
    return Keys(issued.get(None, ""), seats, port, frozenset(filter(taken.get, seats)))


def _last_ending(behind: ScreenLog) -> screen.ScreenEntry | None:
    """The entry of the last `unseat`."""
    unseatings = (
        entry
        for entry in reversed(behind.housekeeping())
        if isinstance(entry.event, screen.KeyIssued) and entry.event.unseats
    )
    return next(unseatings, None)


def _before_entry(public: Entry) -> Refusal:
    if public.command.permanence is Permanence.FINAL:
        return Refusal(Why.LINK_STAYS_ENDED, reach=_("There is nothing else to undo."))
    return Refusal(
        Why.LINK_STAYS_ENDED,
        reach=_("Before it comes entry {entry}.", entry=public.entry),
        instead=_("undo {entry}", entry=public.entry),
    )


def _before_secret(behind: ScreenLog, secret: screen.ScreenEntry) -> Refusal:
    """Players may be looking, so it gives no more than a note's number."""
    reach = _("Before it comes a command behind the screen.")
    if isinstance(event := secret.event, screen.SecretNoted | screen.SecretChanged):
        note = event.note if isinstance(event, screen.SecretChanged) else secret.entry
        reach = _("Before it comes the last change to note S{n}.", n=behind.note_number(note))
    return Refusal(Why.LINK_STAYS_ENDED, reach=reach, instead=_("undo --earlier"))
