"""Noticing that a campaign file is no longer the one that was last read.

A sync client, a copy or a restore may put another in its place at any moment.
"""

from msgspec import Struct

from greffe.domain.screen.housekeeping import RESTORED
from greffe.replays.storage.store import Store


class Sight(Struct, frozen=True):
    """A file at one instant: its streams' last numbers, and the fingerprints of those lines.

    `restorations` holds the fingerprint of each line at which it got new links and dice.
    """

    heads: tuple[int, int]
    ends: tuple[str, str]
    restorations: frozenset[str]
    is_backup: bool

    @classmethod
    def of(cls, store: Store) -> "Sight":
        (table, table_end), (screen, screen_end) = store.table.end(), store.screen.end()
        restorations = map(store.screen.fingerprint, store.screen.filed(RESTORED, RESTORED))
        return cls(
            (table, screen), (table_end, screen_end), frozenset(restorations), store.is_backup()
        )

    def is_lost_from(self, store: Store) -> bool:
        """Whether the file no longer has these last lines."""
        table, screen = self.heads
        return (store.table.fingerprint(table), store.screen.fingerprint(screen)) != self.ends


class Watch:
    """What one user has seen of a campaign, through any number of openings.

    `replacements` counts the times that a backup, or a copy that lacks entries, took its place.
    `has_lost_entries` says which the last one was. Threads take turns under the file's lock.
    """

    def __init__(self) -> None:
        self.replacements = 0
        self.has_lost_entries = False
        self.is_restored = False
        self._last: Sight | None = None
        self._restorations: frozenset[str] = frozenset()

    @property
    def has_seen_it(self) -> bool:
        return self._last is not None

    def look(self, store: Store) -> tuple[int, int]:
        """The heads of the file. What may yet be rolled back is not remembered."""
        with store.datastore.held as connection:
            if connection.in_transaction:
                return store.table.end()[0], store.screen.end()[0]
            with store.datastore.isolated(writing=False):
                return self.compare(store)

    def compare(self, store: Store) -> tuple[int, int]:
        """`look`, in a transaction that has written nothing."""
        sight = Sight.of(store)
        if (last := self._last) and sight != last:
            has_lost = last.is_lost_from(store)
            if has_lost or (sight.is_backup and not last.is_backup):
                self.replacements += 1
                self.has_lost_entries, self.is_restored = has_lost, True
        self.remember(sight)
        return sight.heads

    def remember(self, sight: Sight) -> None:
        # A restoration not met before, whoever made it, has already changed the links and dice.
        is_renewed = not sight.restorations <= self._restorations
        self.is_restored = sight.is_backup or (self.is_restored and not is_renewed)
        self._restorations |= sight.restorations
        self._last = sight
