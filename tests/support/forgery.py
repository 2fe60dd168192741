"""Tampering with a players' log or a campaign file."""

import json
import sqlite3
from contextlib import closing, suppress
from hashlib import sha256


def entries_of(path):
    return [json.loads(line) for line in path.read_bytes().split(b"\n") if line]


def rewrite(path, entries, *, rechain):
    lines, previous, trail = [], "0" * 64, "0" * 64
    for entry in entries:
        if rechain:
            entry = entry | {
                key: h for key, h in (("prev", previous), ("trail", trail)) if key in entry
            }
        lines.append(_line(_hashed(entry) | {key: entry[key] for key in entry.keys() & {"prose"}}))
        previous = entry.get("withheld") or fingerprint(entry)
        with suppress(LookupError, TypeError, ValueError, AttributeError, OverflowError):
            line = withheld(entry) if "command" in entry else entry
            numbers = b"".join(line.get(key, 0).to_bytes(4, "big") for key in ("amends", "back_to"))
            trail = sha256(
                bytes.fromhex(trail + previous) + numbers + line["kind"].encode()
            ).hexdigest()
    path.write_bytes(b"\n".join(lines) + b"\n")


def withheld(entry):
    """The withheld line that would stand for an entry, written apart from greffe's own."""
    claims = {
        "entry": entry["entry"],
        "session": entry["session"],
        "kind": entry["command"]["type"],
    }
    claims |= {key: entry[key] for key in ["amends"] if key in entry}
    claims |= {key: each[key] for each in entry["events"] for key in each.keys() & {"back_to"}}
    return claims | {"withheld": fingerprint(entry)}


def fingerprint(entry):
    return sha256(_line(_hashed(entry))).hexdigest()


def retell(entry, text):
    """Give an entry's first text other words, and a reference that suits them."""
    prose = entry["prose"][0]
    old, new = (
        sha256(bytes.fromhex(prose["salt"]) + words.encode()).hexdigest()
        for words in (prose["text"], text)
    )
    prose["text"] = text
    entry.update(json.loads(json.dumps(entry).replace(old, new)))


def _hashed(entry):
    return {key: value for key, value in entry.items() if key != "prose"}


def _line(entry):
    return json.dumps(entry, ensure_ascii=False, separators=(",", ":")).encode()


def event(entry, kind):
    return next(event for event in entry["events"] if event["type"] == kind)


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def tamper(path, statement):
    """Change the log as only someone who drops its guards can."""
    guards = (f"DROP TRIGGER IF EXISTS {name}" for name in ("no_update", "no_delete"))
    sql(path, *guards, statement)
