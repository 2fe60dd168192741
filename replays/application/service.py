"""The application: the terminal, the server and `Campaign` all record and read through it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.notices import Notice, Refusal, Why
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable
from greffe.replays.actions.action import AnyAction, submit
from greffe.replays.application import restoring
from greffe.replays.application.roles import GM, Actor, Reader, Seat
from greffe.replays.application.scope import Scope
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import BackupReport, Recorded
from greffe.replays.recording.world import World
from greffe.replays.storage.handles import outwaiting_threads
from greffe.replays.storage.opening import CampaignFile, LogFile, open_file
from greffe.replays.storage.watch import Watch

if TYPE_CHECKING:
    from greffe.replays.actions.links import Keys
    from greffe.replays.application.receipts import Parcel
    from greffe.replays.application.view import Progress, View

__all__ = ["Application", "Watch", "outwaiting_threads"]


class _Rehearsed(Exception):
    """Unwinds a transaction that was only tried."""


class Application(ExitStack):
    """One campaign file or players' log, open until the `with` block ends. One thread uses it.

    Whoever opens a campaign again and again keeps one `watch`, to notice that it was replaced.
    `backup` is what came of the automatic backup, if the last transaction ended a session.
    """

    def __init__(self, path: Path, world: World | None = None, watch: Watch | None = None) -> None:
        super().__init__()
        self.path = path
        self.watch = watch or Watch()
        self.world = world or World()
        self.on_recorded: Callable[[Recorded], None] = lambda _recorded: None
        self.makes_backups = True
        self.backup = BackupReport()

    @property
    def game(self) -> str:
        return self._file.history.game.name

    @property
    def table(self) -> AnyTable:
        """The table as it was last read."""
        return self._verified.reading.now

    @property
    def whole_table(self) -> AnyTable:
        """With the sealed sheets whole, if this is the GM's file: what the GM's words may name."""
        file = self._verified
        return file.screen.lift(self.table) if isinstance(file, CampaignFile) else self.table

    @property
    def entries(self) -> int:
        return self._file.history.head

    @property
    def is_campaign(self) -> bool:
        return isinstance(self._file, CampaignFile)

    def require_campaign(self) -> None:
        """Refuse a players' log, which can only be read."""
        self._file.campaign()

    @contextmanager
    def writing(self, actor: Actor = GM, *, keep: bool = True) -> Iterator[Scope]:
        """Hold the write lock. All that is recorded meanwhile is committed, or none of it.

        Without `keep`, none of it is.
        """
        campaign = self._file.campaign()
        self.backup = BackupReport()
        with suppress(_Rehearsed):
            with campaign.writing():
                before = _sessions_ended(campaign)
                yield Scope.of(Recorder(campaign, self.world, by=_seat(actor)))
                if not keep:
                    raise _Rehearsed
                ended = _sessions_ended(campaign)
            if ended > before and self.makes_backups and not campaign.store.datastore.is_writing:
                from greffe.replays.application import backups

                self.backup = backups.after_session(campaign.store, ended, self.world.now())

    def with_backup(self, recorded: Recorded) -> Recorded:
        """An answer from inside `writing`, completed once that has ended."""
        return replace(recorded, backup=self.backup)

    def record(
        self, actor: Actor, action: AnyAction, nonce: str = "", pictures: Iterable[bytes] = ()
    ) -> Recorded:
        """Record one command, if the actor has the right to it. A seat's nonce joins its draw."""
        with self.writing(actor):
            recorded = self._record(actor, action, nonce, pictures)
        return self.with_backup(recorded)

    def record_once(
        self,
        actor: Actor,
        parcel: "Parcel",
        let_in: Callable[[], None],
        make: Callable[[Scope], AnyAction],
    ) -> Recorded | dict[str, object]:
        """Record what `make` gives or, if this parcel came before, return its first answer.

        `let_in` may refuse the sender. It runs under the lock, before any receipt is read.
        """
        from greffe.replays.application import receipts

        with self.writing(actor) as scope:
            let_in()
            campaign = self._file.campaign()
            if kept := campaign.screen.receipt(_seat(actor), parcel.nonce):
                return receipts.first_answer(kept, parcel, self.view(actor))
            recorded = self._record(actor, make(scope), parcel.nonce, scope.pictures)
            Recorder(campaign, self.world).conceal(receipts.receipt(_seat(actor), parcel, recorded))
        return self.with_backup(recorded)

    def tried(self, action: AnyAction) -> Recorded:
        """What the GM's action would record. If it `has_drawn`, its dice are still to come.

        A view that was made before it must not read the file again.
        """
        with self.writing(keep=False):
            return self.record(GM, action)

    def resume(self) -> Notice:
        """Give a restored copy its new links and dice at once, unless someone else just has."""
        with self.writing():
            restoring.renew(self._file.campaign(), self.world)
        return restoring.notice(self.watch)

    def keys(self) -> "Keys":
        from greffe.replays.actions.links import keys

        return keys(self._file.campaign().screen, self.table)

    @property
    def screen_entries(self) -> int:
        return self._file.screen.head if isinstance(self._file, CampaignFile) else 0

    def has_secret_news(self, since: int) -> bool:
        """Whether the screen, as it was last read, has more than receipts after an entry."""
        return isinstance(self._file, CampaignFile) and self._file.screen.has_news(since)

    def view(
        self, reader: Reader, progress: "Progress | None" = None, *, refresh: bool = True
    ) -> "View":
        """The campaign as it now stands, or was last read, and as this reader may see it."""
        from greffe.replays.application.view import View, unwatched

        if refresh and isinstance(self._file, CampaignFile):
            self._file.refresh()
        return View(self._file, reader, lambda: self._verified, progress or unwatched)

    def back_up(self, path: Path) -> None:
        from greffe.replays.application import backups

        backups.write(self._file.campaign().store, path)

    def update_backup(self) -> BackupReport:
        """Between sessions, have the last one's automatic backup hold what was written since."""
        from greffe.replays.application import backups

        table = self.view(GM).table if self.is_campaign else None
        if table is None or table.in_session:
            return BackupReport()
        return backups.bring_up_to_date(
            self._file.campaign().store,
            table.session,
            self.world.now(),
            lambda entry, secret: self.entries > entry or self.has_secret_news(secret),
        )

    def _record(
        self, actor: Actor, action: AnyAction, nonce: str, pictures: Iterable[bytes]
    ) -> Recorded:
        for jpeg in pictures:
            self._file.campaign().store.album.keep(jpeg)
        if isinstance(actor, Seat) and not action.open_to(
            self.table.player(actor.who).id, self.table
        ):
            raise Refusal(Why.FORBIDDEN)
        was_restored = restoring.renew(self._file.campaign(), self.world)
        recorder = Recorder(self._file.campaign(), self.world, by=_seat(actor), nonce=nonce)
        try:
            recorded = submit(action, recorder)
        except Refusal as refusal:
            from greffe.replays.application.remedies import add_remedies

            add_remedies(refusal, action, recorder)
            raise
        self.on_recorded(recorded)
        return restoring.told(recorded, self.watch) if was_restored else recorded

    @cached_property
    def _file(self) -> LogFile:
        return self.enter_context(open_file(self.path, self.watch))

    @cached_property
    def _verified(self) -> LogFile:
        """A players' log comes from someone else, so it is verified before it is read."""
        if not isinstance(self._file, CampaignFile):
            from greffe.replays.application.audits import require_verified

            require_verified(self._file)
        return self._file


def _sessions_ended(campaign: CampaignFile) -> int:
    table = campaign.history.now
    return table.session - table.in_session


def _seat(actor: Actor) -> CharacterId | None:
    return actor.who if isinstance(actor, Seat) else None
