"""Stamps: a form carries one of what it showed, and is refused if that has changed."""

from collections.abc import Callable
from hashlib import sha256

import msgspec

from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable


def stamp(table: AnyTable, *path: str) -> str:
    """`path` leads through the table's fields and dictionaries: `"calls", "ada"`."""
    part: object = table
    for step in path:
        if isinstance(part, msgspec.Struct):
            part = msgspec.structs.asdict(part)
        part = part.get(step) if isinstance(part, dict) else None
    return "/".join([*path, sha256(msgspec.json.encode(part)).hexdigest()[:12]])


def holds(seen: str, table_with: Callable[[CharacterId], AnyTable]) -> bool:
    """`table_with` gives the table with a character on it, who may be behind the screen."""
    path = seen.split("/")[:-1]
    who = path[1] if path[1:] and path[0] == "characters" else ""
    return seen == stamp(table_with(who), *path)
