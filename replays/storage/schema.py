"""The tables of a campaign file, word for word as SQLite keeps them, and checks on their pages."""

import sqlite3

from greffe.domain.log.entry import NO_BOOKMARK
from greffe.replays.storage.chain import SEARCHES

SHELVED = f"topic != '{NO_BOOKMARK}'"
SOUGHT = {
    name: " AND ".join([SHELVED, *(f"instr(state, '{part}')" for part in parts)])
    for name, parts in SEARCHES.items()
}

_STORED_EVENTS = (
    "(originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,"
    " PRIMARY KEY (originator_id, originator_version)) WITHOUT ROWID"
)
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log only grows'); END"

LOG = {
    "entries": f"CREATE TABLE entries {_STORED_EVENTS}",
    "bookmarks": f"CREATE INDEX bookmarks ON entries (originator_id, topic) WHERE {SHELVED}",
}
# A file that lacks one of these is searched through its bookmarks.
SHORTCUTS = {
    name: f"CREATE INDEX {name} ON entries (originator_id, topic) WHERE {condition}"
    for name, condition in SOUGHT.items()
}
GUARDS = {
    "no_update": f"CREATE TRIGGER no_update BEFORE UPDATE ON entries {_REFUSE}",
    "no_delete": f"CREATE TRIGGER no_delete BEFORE DELETE ON entries {_REFUSE}",
    # INSERT OR REPLACE would get past the two triggers above.
    "only_append": (
        "CREATE TRIGGER only_append BEFORE INSERT ON entries WHEN NEW.originator_version IS NOT"
        " (SELECT coalesce(max(originator_version), 0) + 1 FROM entries"
        f" WHERE originator_id = NEW.originator_id) {_REFUSE}"
    ),
}
CACHES = {
    "snapshots": f"CREATE TABLE snapshots {_STORED_EVENTS}",
    "tips": "CREATE TABLE tips (stream TEXT PRIMARY KEY, tip TEXT) WITHOUT ROWID",
}
# So start the names of the search index's tables, which are caches too.
SEARCH = "search_"
# These come with a campaign's first picture. The second says which entries hold each.
ALBUM = (
    "CREATE TABLE IF NOT EXISTS pictures (hash TEXT PRIMARY KEY, jpeg BLOB)",
    "CREATE TABLE IF NOT EXISTS picture_entries"
    " (hash TEXT, entry INTEGER, PRIMARY KEY (hash, entry)) WITHOUT ROWID",
)
# A backup has this empty table until it is played. Its streams stay those of the campaign.
BACKUP = "backup"
MARK_AS_BACKUP = f"CREATE TABLE IF NOT EXISTS {BACKUP} (unused)"


def is_intact(found: dict[str, str]) -> bool:
    """The log can be read without its guards, but a guard that was altered may do anything."""
    guards = {name: sql for name, sql in GUARDS.items() if name in found}
    return (LOG | guards).items() <= found.items()


def is_damaged(connection: sqlite3.Connection, table: str = "") -> bool:
    """Whether SQLite finds fault with the pages of one table, or else of the whole file."""
    try:
        return connection.execute(f"PRAGMA integrity_check({table or 1})").fetchall() != [("ok",)]
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT


def damaged_caches(connection: sqlite3.Connection) -> list[str]:
    """The tables of the search index stand or fall together."""
    query = "SELECT name, rootpage FROM sqlite_master WHERE type = 'table' AND name GLOB ?"
    index = dict(connection.execute(query, [f"{SEARCH}*"]).fetchall())
    index = {table: page for table, page in index.items() if table.isidentifier()}
    is_lost = any(is_damaged(connection, table) for table, page in index.items() if page)
    return [table for table in CACHES if is_damaged(connection, table)] + [*index] * is_lost


def shed_damaged_caches(copy: sqlite3.Connection) -> None:
    damaged = [(table,) for table in damaged_caches(copy)]
    if damaged and not is_damaged(copy, "entries"):
        # DROP TABLE would have to read the pages that cannot be read.
        copy.execute("PRAGMA writable_schema = ON")
        copy.executemany("DELETE FROM sqlite_master WHERE name = ?", damaged)
        copy.execute("PRAGMA writable_schema = RESET")
        copy.execute("VACUUM")
