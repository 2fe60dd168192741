"""The search index that a campaign file keeps of its past sessions. It is only a cache.

There is one for the GM and one for the players, in each language. Only a search writes to it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from itertools import chain
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from greffe.domain.campaign.mending.rewording import Retitled, Reworded
from greffe.domain.campaign.notes import Note
from greffe.domain.log.events import Reference, Retracted, Struck
from greffe.domain.log.taken_back import sequels
from greffe.domain.screen.secrets import CAST
from greffe.projections.exports.index import Index, Words
from greffe.projections.exports.search import Matches, Query
from greffe.projections.text.language import spoken
from greffe.replays.errors import GreffeError
from greffe.replays.storage import schema
from greffe.replays.storage.history import History
from greffe.replays.storage.opening import CampaignFile

# Sessions are read with no lock held, then written this many at a time, so that play goes on.
_BATCH = 10


class Mark(Struct, frozen=True):
    """How far an index has followed the log: to these `heads`, whose fingerprints are `ends`.

    It holds the first `sessions`, but for those still `due`. `cast` has a checksum of each hidden
    adversary, beside each entry that tells of them. `greffe` is the version that worded it.
    """

    greffe: str
    heads: tuple[int, int]
    ends: tuple[str, str]
    sessions: int
    due: tuple[int, ...]
    cast: frozenset[tuple[int, int]]


class KeptIndex:
    def __init__(self, campaign: CampaignFile, *, is_gm: bool) -> None:
        self._campaign = campaign
        self._store = campaign.store
        self._is_gm = is_gm
        self._prefix = f"{schema.SEARCH}{'gm' if is_gm else 'players'}_{spoken()}_"
        self._marks = f"{self._prefix}mark"
        self._past = campaign.history.sessions - 1

    def find(self, query: Query, words: Callable[[int], Words]) -> Matches | None:
        """In all sessions but the last. None if the index is behind, and cannot be written."""
        for is_damaged in (False, True):
            try:
                return self._find(query, words, anew=is_damaged)
            except GreffeError as error:
                if error.code not in ("damaged", "file"):
                    break
        return None

    def _find(self, query: Query, words: Callable[[int], Words], *, anew: bool) -> Matches | None:
        # A write that fails must not spoil a command that is under way.
        may_write = not self._store.datastore.is_writing and not self._store.is_backup()
        while True:
            stored = self._stored()
            known = None if anew else self._believed(stored)
            mark = self._caught_up(known)
            batch, rest = mark.due[:_BATCH], mark.due[_BATCH:]
            if batch and (not may_write or self._is_ahead(mark)):
                return None
            if batch and known is None:
                batch, rest = (), mark.due  # A file that cannot be written says so at once.
            read = [words(session) for session in batch]
            with self._index(writing=bool(mark.due)) as (db, index):
                if self._stored() != stored:
                    continue  # Another search has moved it meanwhile.
                if not mark.due:
                    return index.find(query, self._past)
                if known is None:
                    index.lay_out()
                    db.table(self._marks).drop(ignore=True)
                index.put(read)
                moved = {"id": 1, "mark": msgspec.json.encode(replace(mark, due=rest))}
                db.table(self._marks).insert(moved, pk="id", replace=True)
            anew = False

    @contextmanager
    def _index(self, *, writing: bool) -> Iterator[tuple[Database, Index]]:
        with self._store.datastore.isolated(writing=writing) as connection:
            db = Database(connection, recursive_triggers=False, execute_plugins=False)
            try:
                yield db, Index(db, self._prefix, is_gm=self._is_gm)
            except ValueError as error:  # What sqlite-utils says of a table that is gone.
                raise GreffeError("file", str(error)) from error

    def _stored(self) -> object:
        run = self._store.datastore.run
        if not run("SELECT 1 FROM sqlite_master WHERE name = ?", self._marks):
            return None
        return next((row[-1] for row in run(f"SELECT * FROM {self._marks}")), None)

    def _believed(self, stored: object) -> Mark | None:
        """The mark, if this greffe made it, and of this very log."""
        try:
            mark = msgspec.json.decode(stored if type(stored) is bytes else b"", type=Mark)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
        return mark if (mark.greffe, mark.ends) == (_version(), self._ends(mark.heads)) else None

    def _caught_up(self, known: Mark | None) -> Mark:
        """The mark for the log as it is now, with every session that is missing or has changed."""
        if known and (known.heads == self._heads or self._is_ahead(known)):
            return known
        history, screen = self._campaign.history, self._campaign.screen
        news = range(known.heads[0] + 1, history.head + 1) if known else range(0)
        due = {*range(known.sessions + 1 if known else 1, self._past + 1)}
        due.update(known.due if known else (), _reworded(history, news))
        cast = known.cast if known else frozenset()
        if self._is_gm and (not known or screen.stream.filed(CAST, CAST, after=known.heads[1])):
            cast = self._cast()
        elif self._is_gm and any(history.entry(number).rewind for number in news):
            cast = self._cast()  # An introduction falls with its entry.
        if known and self._is_gm:
            due |= screen.sessions_noted(after=known.heads[1])
            due.update(_session_of(history, entry) for entry, _sum in cast ^ known.cast)
        past = tuple(session for session in sorted(due) if session <= self._past)
        return Mark(_version(), self._heads, self._ends(self._heads), self._past, past, cast)

    def _cast(self) -> frozenset[tuple[int, int]]:
        return frozenset(
            (entry, crc32(msgspec.json.encode(foe)))
            for foe in self._campaign.screen.adversaries()
            for entry in filter(None, (foe.after, foe.introduced_in))
        )

    @property
    def _heads(self) -> tuple[int, int]:
        return self._campaign.history.head, self._campaign.screen.head if self._is_gm else 0

    def _is_ahead(self, mark: Mark) -> bool:
        """Whether it comes of a search that began after this one, on a longer log."""
        return any(theirs > ours for theirs, ours in zip(mark.heads, self._heads, strict=True))

    def _ends(self, heads: tuple[int, int]) -> tuple[str, str]:
        table, screen = heads
        behind = self._store.screen.fingerprint(screen) if screen else ""
        return self._store.table.fingerprint(table), behind


def _reworded(history: History, news: range) -> set[int]:
    """The sessions that may read otherwise because of these entries."""
    sessions: set[int] = set()
    seen: set[int] = set()
    events = [event for number in news for event in history.entry(number).events]
    for event in events:
        if not isinstance(event, Reference | Struck):
            continue
        for number in event.entries if isinstance(event, Struck) else (event.entry,):
            entry, session = history.entry(number), _session_of(history, number)
            changes_words = isinstance(event, Reworded | Retitled | Retracted | Struck)
            # A title, a name or a label may be said again in any later session.
            if changes_words and not isinstance(entry.command, Note):
                sessions.update(range(session, history.sessions))
            if number not in seen:
                seen.add(number)
                events += entry.events
                family = chain([entry], sequels(history, number))
                sessions.update(_session_of(history, one.entry) for one in family)
    return sessions


def _session_of(history: History, number: int) -> int:
    """What precedes the first session is told with it."""
    return max(history.entry(number).session, 1)


@cache
def _version() -> str:
    return version("greffe")
