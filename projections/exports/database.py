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
SEARCHED = {"entries": ["text", "spelled_out"], "secrets": ["label", "text", "spelled_out"]}
TOKENIZER = "unicode61 remove_diacritics 2"


def connect(path: str = ":memory:") -> Database:
    return Database(path, execute_plugins=False)


def fill(db: Database, episodes: Iterable[Episode], secrets: Secrets) -> None:
    """Only the GM's database has a table of secrets."""
    names = [name for name in _SCHEMA if secrets.is_gm or name != "secrets"]
    with db.atomic():
        for name in names:
            _create(db, name)
        for episode in episodes:
            tables = searched_rows(episode, secrets.of(episode) if secrets.is_gm else ())
            for name, found in (tables | detail_rows(episode)).items():
                rows = [spelled(name, row) for row in found] if name in SEARCHED else found
                db.table(name).insert_all(rows, replace=True)
        for name in filter(SEARCHED.__contains__, names):
            db.table(name).enable_fts(SEARCHED[name], tokenize=TOKENIZER)


def query_for(typed: str) -> str:
    """What finds the rows that hold a word starting with each typed one."""
    return " ".join(f'"{word}"*' for word in re.findall(r"[^\W_]+", _spelled_out(typed)))


def spelled(table: str, row: Columns) -> Columns:
    text = " ".join(str(row[column] or "") for column in SEARCHED[table][:-1])
    plain = _spelled_out(text)
    return row | {"spelled_out": None if plain == text else plain}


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
