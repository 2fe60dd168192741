"""The read model: tidy tables with full-text search, built from the log on request.

A players' database is built from the table alone, into a fresh file, so no page of it has ever
held a secret.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from sqlite_utils import Database

from greffe.domain.basics.names import fold
from greffe.projections.exports.rows import Columns, detail_rows, searched_rows
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.episode import Episode

_ENTRY = ("entries", "entry")
_CHARACTER = ("characters", "id")
_SESSION = ("sessions", "number")
_Column = type | tuple[str, str]

# Each table's primary key and columns. A pair stands for a foreign key.
_SCHEMA: Mapping[str, tuple[Any, Mapping[str, _Column]]] = {
    "sessions": (
        "number",
        {
            "number": int,
            "date": str,
            "title": str,
            "anchor": str,
            "seeded": int,
            "fingerprint": str,
        },
    ),
    "characters": ("id", {"id": str, "name": str, "player": str, "npc": int, "sheet": str}),
    "entries": (
        "entry",
        {
            "entry": int,
            "session": _SESSION,
            "at": str,
            "command": str,
            "text": str,
            "voided_by": _ENTRY,
            "amends": _ENTRY,
            "fingerprint": str,
            "spelled_out": str,
        },
    ),
    "scenes": ("entry", {"entry": _ENTRY, "session": _SESSION, "title": str}),
    "events": (("entry", "place"), {"entry": _ENTRY, "place": int, "type": str, "facts": str}),
    "notes": ("entry", {"entry": _ENTRY, "session": _SESSION, "speaker": _CHARACTER, "text": str}),
    "rolls": (
        "entry",
        {
            "entry": _ENTRY,
            "session": _SESSION,
            "scene": str,
            "character": _CHARACTER,
            "kind": str,
            "subject": str,
            "label": str,
            "opponent": _CHARACTER,
            "dice": str,
            "total": int,
            "target": int,
            "outcome": str,
            "source": str,
            "voided": int,
        },
    ),
    "dice": (("entry", "place"), {"entry": _ENTRY, "place": int, "sides": int, "face": int}),
    "changes": (
        ("entry", "character", "meter"),
        {"entry": _ENTRY, "character": _CHARACTER, "meter": str, "before": int, "after": int},
    ),
    "disputes": ("entry", {"entry": _ENTRY, "about": _ENTRY, "by": str, "text": str}),
    "verdicts": ("entry", {"entry": _ENTRY, "about": _ENTRY, "upheld": int, "text": str}),
    "secrets": (
        "id",
        {
            "id": int,
            "session": _SESSION,
            "after": _ENTRY,
            "kind": str,
            "label": str,
            "speaker": str,
            "to": _CHARACTER,
            "text": str,
            "spelled_out": str,
        },
    ),
}
_SEARCHED = {"entries": ["text", "spelled_out"], "secrets": ["label", "text", "spelled_out"]}


def connect(path: str = ":memory:") -> Database:
    return Database(path, execute_plugins=False)


def fill(
    db: Database, episodes: Iterable[Episode], secrets: Secrets, *, searched_only: bool = False
) -> None:
    """Only the GM's database has a table of secrets."""
    names = [name for name in _SCHEMA if secrets.is_gm or name != "secrets"]
    with db.atomic():
        for name in names:
            _create(db, name)
        for episode in episodes:
            tables = searched_rows(episode, secrets.of(episode) if secrets.is_gm else ())
            for name, found in (tables if searched_only else tables | detail_rows(episode)).items():
                _insert(db, name, found)
        for name in filter(_SEARCHED.__contains__, names):
            db.table(name).enable_fts(_SEARCHED[name], tokenize="unicode61 remove_diacritics 2")


def search(db: Database, table: str, typed: str) -> list[dict[str, Any]]:
    """The rows that hold a word starting with each typed one, in the order of the log."""
    words = re.findall(r"[^\W_]+", _spelled_out(typed))
    if not words:
        return []
    query = " ".join(f'"{word}"*' for word in words)
    return list(db.table(table).search(query, order_by=_SCHEMA[table][0]))


def _spelled_out(text: str) -> str:
    """The tokenizer drops accents but keeps œ and ł, so a text with one is indexed both ways."""
    return re.sub(r"[^\W\x00-\x7f]", lambda letter: _plain(letter[0]), text)


def _plain(letter: str) -> str:
    is_accented = unicodedata.normalize("NFD", letter)[0].isascii()
    return fold(letter) if not is_accented and fold(letter).isascii() else letter


def _create(db: Database, name: str) -> None:
    key, columns = _SCHEMA[name]
    links = [(column, *kind) for column, kind in columns.items() if isinstance(kind, tuple)]
    types: dict[str, Any] = {
        column: _SCHEMA[kind[0]][1][kind[1]] if isinstance(kind, tuple) else kind
        for column, kind in columns.items()
    }
    db.table(name).create(types, pk=key, foreign_keys=links)


def _insert(db: Database, name: str, found: list[Columns]) -> None:
    if name in _SEARCHED:
        for row in found:
            spelled = _spelled_out(
                text := " ".join(str(row[c] or "") for c in _SEARCHED[name][:-1])
            )
            row["spelled_out"] = None if spelled == text else spelled
    db.table(name).insert_all(found, replace=True)
