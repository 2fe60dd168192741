"""What is taken back: an entry that is undone, replaced or retracted, and the words it brought."""

from collections.abc import Iterable, Iterator

import msgspec

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.log.entry import Entry, Past
from greffe.domain.log.events import Retracted, Voided
from greffe.domain.table import AnyTable

# Fields that hold text which nobody worded.
_NOT_WORDS = frozenset(
    ("anchor", "expression", "link", "rule", "salt", "seal", "seals", "value", "who")
)


def taken_back(past: Past, entries: Iterable[Entry]) -> dict[int, int]:
    """Each entry that these or any strike take back, with the entry that does.

    With any entry, they must hold whatever voids it.
    """
    entries = list(entries)
    return {**past.struck(), **retracted(past, entries), **voids(entries)}


def voids(entries: Iterable[Entry]) -> dict[int, int]:
    """Each entry that these leave void, with the entry that voided it, in that entry's order."""
    void_by: list[tuple[int, int]] = []
    undone: set[int] = set()
    for entry in reversed(list(entries)):
        if isinstance(void := entry.rewind, Voided) and entry.entry not in undone:
            void_by.append((void.entry, entry.entry))
            if entry.amends is None:
                undone.add(void.entry)
    return dict(reversed(void_by))


def retracted(past: Past, entries: Iterable[Entry]) -> dict[int, int]:
    """Each note that one of these entries retracts, with that entry, unless it was undone."""
    return {
        retraction.entry: entry.entry
        for entry in entries
        if (retraction := entry.find(Retracted)) and not voided_by(past, entry.entry)
    }


def sequels(past: Past, number: int) -> list[Entry]:
    """All that touches an entry, directly or through another sequel, in order."""
    found = list(past.about(number))
    for entry in found:
        found += past.about(entry.entry)
    return sorted(found, key=lambda entry: entry.entry)


def voided_by(past: Past, number: int) -> int | None:
    return voids(sequels(past, number)).get(number)


def is_taken_back(past: Past, number: int) -> bool:
    return number in taken_back(past, sequels(past, number))


def own_words(entry: Entry, table: AnyTable) -> set[str]:
    """The texts and names that an entry brought to the table on which it was decided."""
    if not (words := words_in((entry.command, entry.events))):
        return words
    known = msgspec.json.encode(table)
    return {word for word in words if msgspec.json.encode(word) not in known}


def require_live(past: Past, number: int) -> None:
    if by := voided_by(past, number):
        raise Refusal(Why.ENTRY_VOIDED, entry=number, by=by)


def words_in(value: object) -> set[str]:
    return set(_words(value))


def _words(value: object) -> Iterator[str]:
    if type(value) is str:
        yield from filter(None, [value])
    elif isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            if field not in _NOT_WORDS:
                yield from _words(getattr(value, field))
    elif isinstance(value, dict):
        yield from _words([*value, *value.values()])
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _words(item)
