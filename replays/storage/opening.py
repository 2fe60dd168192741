"""Opening what `-f` names: the GM's campaign file, or a players' log."""

from bisect import bisect_right
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from greffe.domain.games import GAMES
from greffe.projections.text.language import N_, _
from greffe.replays.errors import GreffeError, bad_line, damaged_from_the_start, newer, using
from greffe.replays.storage import files
from greffe.replays.storage.chain import line_of
from greffe.replays.storage.codec import UNREADABLE, Codec, codec_for, game_of
from greffe.replays.storage.connection import Datastore
from greffe.replays.storage.history import History, is_newer
from greffe.replays.storage.reading import Reading
from greffe.replays.storage.screen_log import ScreenLog
from greffe.replays.storage.snapshots import Snapshots
from greffe.replays.storage.store import Store, check_header, foreign
from greffe.replays.storage.watch import Sight, Watch

_MISSING = N_("{path} does not exist. Check the path, or create it with: new")
_GONE = N_("{path} is gone: it was moved, renamed or deleted. Put it back, or a backup, to go on.")


class LogFile:
    """A players' log: the table's history, and nothing else."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.path = history.log.path
        self._reading: Reading | None = None

    @property
    def reading(self) -> Reading:
        """The history as the players now get it."""
        known = self._reading
        self._reading = known.following(self.history) if known else Reading(self.history)
        return self._reading

    def campaign(self) -> "CampaignFile":
        message = _(
            "{path} is a players' log: it is read-only and holds nothing from behind the screen."
            " This needs the GM's .greffe file.",
            path=self.path,
        )
        raise GreffeError("players_log", message)


class CampaignFile(LogFile):
    """The GM's file, as it stood when last opened, refreshed or locked for writing.

    It serves one thread at a time. Threads that each open their own share one connection.
    """

    screen: ScreenLog

    def __init__(self, store: Store, codec: Codec, watch: Watch | None = None) -> None:
        self.store = store
        self.watch = watch or Watch()
        self._codec = codec
        self._has_met_its_caches = False
        self._load(self.watch.look(store))
        self._replacements = self.watch.replacements

    def close(self) -> None:
        self.store.datastore.close()

    def campaign(self) -> "CampaignFile":
        return self

    def screen_at(self, number: int) -> ScreenLog:
        """The screen as it stood until the entry after this one was recorded."""
        screen = self.screen
        head = bisect_right(range(1, screen.head + 1), number, key=lambda n: screen.entry(n).after)
        return ScreenLog(self.store.screen, self.history.until(number), head)

    def refresh(self) -> bool:
        """Catch up with the file that the path now names, and say whether it has changed."""
        if self.store.datastore.is_writing or self.store.datastore.is_in_place:
            return self._catch_up(self.watch.look(self.store))
        store, codec = _open_store(self.path, _start_of(self.path, self.watch))
        try:
            heads = self.watch.look(store)
        except BaseException:
            store.datastore.close()
            raise
        self.close()
        self.store, self._codec = store, codec
        self._start_over(heads)
        return True

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock. All is committed, or nothing."""
        datastore = self.store.datastore
        # The file is looked at under the lock in any case.
        if datastore.is_writing or not (self._has_met_its_caches and datastore.is_in_place):
            self.refresh()
        if self.store.datastore.is_writing:
            with self._forgotten_on_failure():
                yield
            return
        if not self._has_met_its_caches:
            # A damaged cache can be left aside only if it is met before the transaction.
            self.store.table.tip()
            self._snapshots().nearest(self.history.head)
            self._has_met_its_caches = True
        with self.store.datastore.held, ExitStack() as undoing:
            with self.store.datastore.isolated(writing=True):
                self._catch_up(self.watch.compare(self.store))
                undoing.enter_context(self._forgotten_on_failure())
                self.history.read_anew(self.history.head)  # Nothing is chained to a damaged line.
                if self.watch.is_restored:
                    self.store.mark_backup()
                self.history.save_snapshots()
                before = self._heads
                yield
                sight = Sight.of(self.store)
            self.watch.remember(sight)
        if self._heads != before:
            self.store.add_shortcuts()

    @contextmanager
    def _forgotten_on_failure(self) -> Iterator[None]:
        before = self._heads
        try:
            yield
        except BaseException:
            if self._heads != before:
                self._load(before)
            raise

    def _catch_up(self, heads: tuple[int, int]) -> bool:
        table, screen = heads
        if self._replacements != self.watch.replacements or table < self.history.head:
            self._codec = _codec_of(self.store)
            self._start_over(heads)
        elif heads == self._heads:
            return False
        else:
            self._has_met_its_caches = False
            self.history = self.history.grown(table, self._snapshots())
            self.screen = self.screen.grown(self.history, screen)
        return True

    def _start_over(self, heads: tuple[int, int]) -> None:
        self._has_met_its_caches, self._replacements = False, self.watch.replacements
        self._load(heads)

    @property
    def _heads(self) -> tuple[int, int]:
        return self.history.head, self.screen.head

    def _snapshots(self) -> Snapshots:
        return Snapshots(self.store.snapshots, self._codec.game, partial(line_of, self.store.table))

    def _load(self, heads: tuple[int, int]) -> None:
        super().__init__(History(self.store.table, self._codec, heads[0], self._snapshots()))
        self.screen = ScreenLog(self.store.screen, self.history, heads[1])


@contextmanager
def open_file(path: Path, watch: Watch | None = None) -> Iterator[LogFile]:
    start = _start_of(path, watch)
    if files.SQLITE_MAGIC.startswith(start[: len(files.SQLITE_MAGIC)]):
        store, codec = _open_store(path, start)
        # By the end, the campaign may have left this store for another.
        with closing(store.datastore), closing(CampaignFile(store, codec, watch)) as campaign:
            yield campaign
    else:
        with _players_log(path, start) as log:
            yield log


def _start_of(path: Path, watch: Watch | None) -> bytes:
    with using(path):
        exists, regular = path.exists(), path.is_file()
    if not exists:
        message = _GONE if watch and watch.has_seen_it else _MISSING
        raise GreffeError("no_campaign", _(message, path=path))
    if not regular:
        raise foreign(path)
    if not (start := files.header(path)):
        raise GreffeError("damaged", _("{path} is empty. Go back to a backup or copy.", path=path))
    return start


def _open_store(path: Path, start: bytes) -> tuple[Store, Codec]:
    check_header(path, start)
    with ExitStack() as on_failure:
        store = Store(on_failure.enter_context(closing(Datastore(path))))
        codec = _codec_of(store)
        on_failure.pop_all()
    return store, codec


def _codec_of(store: Store) -> Codec:
    path = store.datastore.path
    store.check_whole()
    store.check_schema()
    first = line_of(store.table, 1) if store.table.end()[0] else b""
    # Damage must not pass for the work of a newer greffe.
    if store.table.vouches(1, first) is False or (codec := _codec(path, first)) is None:
        raise damaged_from_the_start(path)
    return codec


@contextmanager
def _players_log(path: Path, start: bytes) -> Iterator[LogFile]:
    from greffe.replays.storage.players_log import PlayersLog

    if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise bad_line(path, 1, _("a players' log is UTF-8, not UTF-16. Save it as UTF-8."))
    if path.suffix.lower() != ".jsonl" and not start.removeprefix(BOM_UTF8).startswith(b"{"):
        raise foreign(path)
    with using(path):
        file = path.open("rb")
    with file:
        log = PlayersLog(path, file)
        log.codec = _codec(path, line_of(log, 1)) if log.head else None
        if log.codec is None:
            raise bad_line(path, 1, _("no greffe log starts so. Ask for the log again."))
        yield LogFile(History(log, log.codec, log.head))


def _codec(path: Path, first_line: bytes) -> Codec | None:
    if is_newer(first_line):
        raise newer(path)
    try:
        game = game_of(first_line)
    except UNREADABLE:
        return None
    if game and game not in GAMES:
        raise newer(path)
    return codec_for(game) if game else None
