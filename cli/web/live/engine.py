"""The engine: what one thread does with the open campaign. It records, follows and draws."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from greffe.cli.web.live.audiences import Audience
from greffe.cli.web.live.streams import EventStream
from greffe.cli.web.live.submissions import Submission
from greffe.cli.web.live.trays import Tray
from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.painter import Painter
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.cli.web.refusals import not_found
from greffe.domain.basics.notices import Notice
from greffe.domain.character import CharacterId
from greffe.projections.text.language import speaking, spoken
from greffe.replays.actions.action import AnyAction
from greffe.replays.actions.links import HandOutKeys, Keys, TakeSeat, Unseat
from greffe.replays.application.roles import EVERYONE, GM, Actor, Reader, Seat
from greffe.replays.application.scope import Scope
from greffe.replays.application.service import Application
from greffe.replays.application.view import View
from greffe.replays.errors import GreffeError
from greffe.replays.recording.results import Recorded

Delivery = list[tuple[EventStream, bytes | None]]


class Engine:
    """`deliver` takes what each stream is due, or None for one that must end."""

    def __init__(
        self,
        application: Application,
        status: ServerStatus,
        deliver: Callable[[Delivery], object],
        on_restored: Callable[[Notice], object],
    ) -> None:
        self.application = application
        self.status = status
        self.keys = Keys("", {})
        self.readers: Mapping[str, Reader] = {}
        self.trays: defaultdict[str, Tray] = defaultdict(Tray)
        self._deliver = deliver
        self._on_restored = on_restored
        self._audiences: dict[tuple[Reader, str], Audience] = {}
        self._feeds: defaultdict[str, Feed] = defaultdict(Feed)
        self._painter = Painter()
        self._drawn_for = status
        self._table_head = self._screen_head = self._replacements = 0

    def open(self, port: int, spare_key: str) -> None:
        """A players' log cannot keep a key, and so gets the spare one."""
        if self.application.is_campaign:
            self._mind_the_file()
            self.application.record(GM, HandOutKeys(port))
            self._screen_head = self.application.screen_entries
            self._adopt(self.application.keys())
        else:
            self._adopt(Keys(spare_key, {}))

    def record(
        self, key: str, actor: Actor, submission: Submission
    ) -> Recorded | dict[str, object]:
        def make(scope: Scope) -> AnyAction:
            action = submission.to_record(actor, scope, drawn_only=self.status.drawn_only)
            self.trays[key].enclose(action, actor, scope)
            return action

        parcel = submission.parcel
        self._require(key)
        answer = self.application.record_once(actor, parcel, lambda: self._let_in(key, actor), make)
        with suppress(Exception):  # It is recorded. The room follows next, and reports what fails.
            self.follow(refresh=False)
        return answer

    def view(self, key: str, reader: Reader) -> View:
        self.follow()
        self._require(key)
        if isinstance(reader, Seat) and reader.who not in self.keys.taken:
            # A file that cannot be written just now can still be read.
            with suppress(GreffeError), self.application.writing():
                self._let_in(key, reader)
            self.follow(refresh=False)
            self._require(key)
        return self.application.view(reader, refresh=False)

    @contextmanager
    def deciding(self, key: str, reader: Reader) -> Iterator[View]:
        """A link's view under the write lock, for what the server records on its behalf."""
        self.view(key, reader)
        with self.application.writing():
            keys = self.application.keys()
            if key not in (self.status.gm_key, keys.table, *keys.seats.values()):
                raise not_found()
            yield self.application.view(reader, refresh=False)
        with suppress(GreffeError):  # It is recorded, and the room follows next.
            self.follow(refresh=False)

    def admit(self, who: CharacterId, *, ending_the_old_link: bool) -> str:
        """The key for a phone that gets a seat."""
        with self.application.writing():
            if ending_the_old_link:
                self.application.record(GM, Unseat(who))
            self.application.record(GM, TakeSeat(who))
        self.follow(refresh=False)
        return self.keys.seats[who]

    def follow(self, *, refresh: bool = True) -> None:
        """Tell every screen what has happened since it was last told, whoever recorded it."""
        application = self.application
        view = application.view(EVERYONE, refresh=refresh)
        if self._mind_the_file():
            view = application.view(EVERYONE, refresh=False)
        screen_head = application.screen_entries
        secret_news = application.has_secret_news(self._screen_head)
        status = self.status
        if not secret_news and (view.entries, status) == (self._table_head, self._drawn_for):
            self._screen_head = screen_head
            return
        if application.is_campaign and (secret_news or not self.keys.suit(view.table)):
            self._look_at_the_keys()
        if secret_news:
            self._painter.forget_secrets()
        head = self._tell()
        self._table_head, self._screen_head, self._drawn_for = head, screen_head, status

    def parts(self, view: View) -> dict[str, str]:
        """A whole page."""
        feed = self._feeds[spoken()]
        if spoken() not in self._languages:
            feed.follow(self.application.view(EVERYONE, refresh=False))
        return self._painter.parts(view, feed, self.status, self.keys) | {"feed": feed.html}

    def join(self, stream: EventStream, reader: Reader, last_seen: int | None, drawn: str) -> None:
        parts = self.parts(view := self.view(stream.key, reader))
        del parts["feed"]
        audience = self._audiences.setdefault((reader, spoken()), Audience(self._table_head, parts))
        audience.streams.add(stream)
        welcome = audience.welcome(last_seen, drawn, self._feeds[spoken()], view.table)
        self._deliver([(stream, welcome)])

    def leave(self, stream: EventStream) -> None:
        for name, audience in list(self._audiences.items()):
            audience.streams.discard(stream)
            if not audience.streams:
                del self._audiences[name]

    def _let_in(self, key: str, seat: Actor) -> None:
        """Under the lock, since a seat's link may have just been ended."""
        if not isinstance(seat, Seat):
            return
        if self._is_replaced:
            raise not_found()
        application = self.application
        heads = (application.entries, application.screen_entries)
        keys = self.keys if heads == (self._table_head, self._screen_head) else application.keys()
        if key != keys.seats.get(seat.who):
            raise not_found()
        if seat.who not in keys.taken:
            application.record(GM, TakeSeat(seat.who))

    @property
    def _is_replaced(self) -> bool:
        watch = self.application.watch
        return watch.is_restored or watch.replacements != self._replacements

    def _mind_the_file(self) -> bool:
        """If another copy has taken its place, forget all that came from it, and say so."""
        if not self._is_replaced:
            return False
        self._adopt(Keys("", {}))
        self._deliver([(s, None) for one in self._audiences.values() for s in one.streams])
        self._audiences, self._feeds, self._painter = {}, defaultdict(Feed), Painter()
        self._table_head = self._screen_head = 0
        self._on_restored(self.application.resume())
        self._replacements = self.application.watch.replacements
        return True

    @property
    def _languages(self) -> set[str]:
        return {language for _reader, language in self._audiences}

    def _tell(self) -> int:
        public = self.application.view(EVERYONE, refresh=False)
        rewritten: dict[str, bool] = {}
        for language in self._languages:
            with speaking(language):
                rewritten[language] = self._feeds[language].follow(public)
        delivery: Delivery = []
        for (reader, language), audience in self._audiences.items():
            with speaking(language):
                news = self._news(reader, audience, rewritten=rewritten[language])
            delivery += ((stream, news) for stream in audience.streams if news)
        self._deliver(delivery)
        return public.entries

    def _news(self, reader: Reader, audience: Audience, *, rewritten: bool) -> bytes:
        view, feed = self.application.view(reader, refresh=False), self._feeds[spoken()]
        parts = self._painter.parts(view, feed, self.status, self.keys)
        return audience.news(view.entries, parts, feed, rewritten=rewritten)

    def _look_at_the_keys(self) -> None:
        if not (keys := self.application.keys()).suit(self.application.table):
            self.application.record(GM, HandOutKeys())
            keys = self.application.keys()
        self._adopt(keys)
        streams = [stream for audience in self._audiences.values() for stream in audience.streams]
        ended = [s for s in streams if not self._works(s.key)]
        for stream in ended:
            self.leave(stream)
        self._deliver([(stream, None) for stream in ended])

    def _works(self, key: str) -> bool:
        return key == self.status.gm_key or key in self.readers

    def _require(self, key: str) -> None:
        if not self._works(key):
            raise not_found()

    def _adopt(self, keys: Keys) -> None:
        if keys.table != self.keys.table:
            self.status = replace(self.status, requests=())  # They came through the old link.
        self.keys = keys
        table: dict[str, Reader] = {keys.table: EVERYONE} if keys.table else {}
        self.readers = table | {key: Seat(who) for who, key in keys.seats.items()}
