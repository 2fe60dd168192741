"""Tampering with a players' log or a campaign file."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256


def entries_of(path):
    return [json.loads(line) for line in path.read_bytes().split(b"\n") if line]


def rewrite(path, entries, *, rechain):
    lines, previous = [], "0" * 64
    for entry in entries:
        entry = entry | {"prev": previous} if rechain else entry
        lines.append(json.dumps(entry, ensure_ascii=False, separators=(",", ":")).encode())
        previous = sha256(lines[-1]).hexdigest()
    path.write_bytes(b"\n".join(lines) + b"\n")


def event(entry, kind):
    return next(event for event in entry["events"] if event["type"] == kind)


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def tamper(path, statement):
    """Change the log as only someone who drops its guards can."""
    guards = (f"DROP TRIGGER IF EXISTS {name}" for name in ("no_update", "no_delete"))
    sql(path, *guards, statement)
