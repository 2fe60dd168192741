"""Tables that hold only what follows from the log. Losing one loses nothing, and stops nothing."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError
from greffe.replays.storage import schema
from greffe.replays.storage.connection import Datastore

T = TypeVar("T")


class Cache:
    """One of `schema.CACHES`. Once its pages prove damaged, it is `lost` and left alone."""

    def __init__(self, datastore: Datastore, table: str) -> None:
        self.lost = False
        self.datastore = datastore
        self._table = table

    def run(self, statement: str, *parameters: object) -> Sequence[Any]:
        return self.attempt(lambda: self.datastore.run(statement, *parameters))

    def attempt(self, use: Callable[[], Sequence[T] | None]) -> Sequence[T]:
        """What a use of the table finds, or nothing if it is missing, misshapen or damaged."""
        if self.lost:
            return []
        with self.datastore.held:
            try:
                return use() or []
            except IndexError:  # A recorder asked for a column that is not there.
                return []
            except GreffeError as error:
                if error.code not in ("damaged", "file"):
                    raise
                self.lost = error.code == "damaged"
                # Having met a damaged page, SQLite refuses the rest of the transaction's writes.
                if self.lost and self.datastore.is_writing:
                    raise self._in_the_way() from error
                return []

    def prepare(self) -> None:
        """Before writing to it, lay the table out anew unless it has the right shape."""
        statement = schema.CACHES[self._table]
        if self.run("SELECT sql FROM sqlite_master WHERE name = ?", self._table) != [(statement,)]:
            self.run(f"DROP TABLE IF EXISTS {self._table}")
            self.run(statement)

    def _in_the_way(self) -> GreffeError:
        message = _(
            "A cache in {path} is damaged, but no entry is lost. Nothing was recorded."
            " Make a sound copy, and go on with that one: backup",
            path=self.datastore.path,
        )
        return GreffeError("damaged", message)
