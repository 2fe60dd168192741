"""A full-text index of sessions, any of which can be put in again when its words have changed."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlite_utils import Database

from greffe.projections.exports import database
from greffe.projections.exports.rows import Columns, searched_rows
from greffe.projections.exports.search import Hit, Matches, Query
from greffe.projections.sessions.asides import WRITTEN, Aside, Secrets
from greffe.projections.sessions.episode import Episode

# A session and its rows, by table.
Words = tuple[int, dict[str, list[Columns]]]

_COLUMNS: dict[str, dict[str, type]] = {
    "entries": {"entry": int, "session": int, "text": str, "voided_by": int},
    "secrets": dict.fromkeys(WRITTEN, str) | {"after": int},
}
# A row's id is its session times this, plus its place there, so a session is one run of ids.
_PER_SESSION = 2**32


def words_of(episode: Episode, secrets: Secrets) -> Words:
    return episode.session, searched_rows(episode, secrets.of(episode) if secrets.is_gm else ())


class Index:
    """Tables whose names start with `prefix`. Only the GM's has one of secrets."""

    def __init__(self, db: Database, prefix: str, *, is_gm: bool) -> None:
        self._db = db
        self._tables = {kind: prefix + kind for kind in _COLUMNS if is_gm or kind != "secrets"}

    def lay_out(self) -> None:
        """Empty, in place of whatever was there."""
        for kind, name in self._tables.items():
            for old in (f"{name}_fts", name):
                self._db.table(old).drop(ignore=True)
            columns: dict[str, Any] = {"id": int, **_COLUMNS[kind], "spelled_out": str}
            table = self._db.table(name).create(columns, pk="id")
            table.enable_fts(database.SEARCHED[kind], tokenize=database.TOKENIZER)

    def put(self, sessions: Iterable[Words]) -> None:
        """With no trigger: in a campaign file, whose schema is not trusted, none may reach FTS."""
        for session, tables in sessions:
            ids = (session * _PER_SESSION, (session + 1) * _PER_SESSION - 1)
            for kind, name in self._tables.items():
                fts, columns = f"{name}_fts", ", ".join(["rowid", *database.SEARCHED[kind]])
                own = f"FROM {name} WHERE id BETWEEN ? AND ?"
                rows = (
                    {"id": number, **{column: row[column] for column in _COLUMNS[kind]}}
                    for number, row in enumerate(tables.get(kind, ()), ids[0])
                )
                forget = f"INSERT INTO {fts} ({fts}, {columns}) SELECT 'delete', {columns} {own}"
                self._db.execute(forget, ids)
                self._db.execute(f"DELETE {own}", ids)
                self._db.table(name).insert_all(database.spelled(kind, row) for row in rows)
                self._db.execute(f"INSERT INTO {fts} ({columns}) SELECT {columns} {own}", ids)

    def find(self, query: Query, until: int) -> Matches:
        """In the sessions up to this one."""
        if not (words := database.query_for(query.text)):
            return Matches([], [] if "secrets" in self._tables else None)
        within = f"id < {(until + 1) * _PER_SESSION}"
        entries = self._db.table(self._tables["entries"])
        if query.latest:
            standing, newest = f"{within} AND voided_by IS NULL", f"{entries.name}_fts.rowid DESC"
            rows = [*entries.search(words, newest, limit=query.latest, where=standing)][::-1]
        else:
            rows = [*entries.search(words, "id", where=within)]
        hits = [
            Hit(row["entry"], row["session"], row["text"], row["voided_by"], bool(row["voided_by"]))
            for row in rows
        ]
        if "secrets" not in self._tables:
            return Matches(hits, None)
        secrets = self._db.table(self._tables["secrets"])
        found = () if query.latest else secrets.search(words, "id", where=within)
        return Matches(hits, [Aside(*map(row.__getitem__, WRITTEN)) for row in found])


@contextmanager
def in_memory(episodes: Iterable[Episode], secrets: Secrets) -> Iterator[Index]:
    with closing(database.connect()) as db:
        index = Index(db, "", is_gm=secrets.is_gm)
        with db.atomic():
            index.lay_out()
            index.put(words_of(episode, secrets) for episode in episodes)
        yield index
