"""The album: a campaign's pictures, each kept once, under the hash of its bytes."""

from hashlib import sha256
from typing import Any

from greffe.replays.storage import schema
from greffe.replays.storage.connection import Datastore


def hash_of(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()


class Album:
    """It says nothing of who may see a picture."""

    def __init__(self, datastore: Datastore) -> None:
        self._datastore = datastore

    def keep(self, jpeg: bytes) -> None:
        """A copy that was damaged is mended by adding the picture again."""
        if self.picture(picture := hash_of(jpeg)) is None:
            for statement in schema.ALBUM:
                self._datastore.run(statement)
            self._datastore.run("REPLACE INTO pictures VALUES (?, ?)", picture, jpeg)

    def has(self, picture: str) -> bool:
        return bool(self._rows("SELECT 1 FROM pictures WHERE hash = ?", picture))

    def picture(self, picture: str) -> bytes | None:
        """None if it is missing or damaged."""
        rows = self._rows("SELECT CAST(jpeg AS BLOB) FROM pictures WHERE hash = ?", picture)
        return next((jpeg for (jpeg,) in rows if jpeg and hash_of(jpeg) == picture), None)

    def file(self, picture: str, entry: int) -> None:
        self._datastore.run("INSERT OR IGNORE INTO picture_entries VALUES (?, ?)", picture, entry)

    def entries(self, picture: str) -> list[int]:
        """The table's entries that have this picture on their line, taken back or not."""
        query = "SELECT entry FROM picture_entries WHERE hash = ?"
        return [entry for (entry,) in self._rows(query, picture)]

    def _rows(self, query: str, picture: str) -> list[Any]:
        is_laid_out = self._datastore.run("SELECT 1 FROM sqlite_master WHERE name = 'pictures'")
        return self._datastore.run(query, picture) if is_laid_out else []
