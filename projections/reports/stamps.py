"""Stamps: a form names the part of the table that it was made for, lest that has changed."""

from hashlib import sha256

import msgspec

from greffe.domain.table import AnyTable


def stamp(table: AnyTable, *path: str) -> str:
    """`path` leads through the table's fields and dictionaries: `"calls", "ada"`."""
    part: object = table
    for step in path:
        if isinstance(part, msgspec.Struct):
            part = msgspec.structs.asdict(part)
        part = part.get(step) if isinstance(part, dict) else None
    return "/".join([*path, sha256(msgspec.json.encode(part)).hexdigest()[:12]])


def holds(seen: str, table: AnyTable) -> bool:
    return seen == stamp(table, *seen.split("/")[:-1])
