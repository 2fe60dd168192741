"""Matching what a GM types against the names in a campaign."""

import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache
from typing import Literal, TypeVar

from greffe.domain.basics.limits import NAME_LENGTH, check_count, check_name
from greffe.domain.basics.notices import Noun, Refusal, Why

V = TypeVar("V")

_SPELLED_OUT = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})
_WORD_ENDS = str.maketrans(dict.fromkeys("-‐‑–—'’ʼ‘", " "))
_LISTED = 8

WHOLE_NAME, WHOLE_WORDS, PREFIX = 3, 2, 1
EVERYONE = ("all", "tous", "toutes")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Drop case and accents, and put one space between words."""
    letters = text.lower()
    if not text.isascii():
        plain = normalised_in_pieces("NFKD", text).casefold()
        letters = "".join(c for c in plain if not unicodedata.combining(c))
    return " ".join(letters.translate(_SPELLED_OUT).translate(_WORD_ENDS).split()) or text


def normalised_in_pieces(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Normalising sorts each run of accents, in a time that grows with the square of its length."""
    pieces = (text[start : start + NAME_LENGTH] for start in range(0, len(text), NAME_LENGTH))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


@lru_cache(maxsize=4096)
def closeness(typed: str, name: str) -> int:
    """How well something typed fits a name, or 0 if it does not."""
    wanted, words = fold(typed), fold(name)
    if wanted == words:
        return WHOLE_NAME
    if f" {wanted} " in f" {words} ":
        return WHOLE_WORDS
    if wanted.strip() and f" {wanted}" in f" {words}":
        return PREFIX
    (stem, number), (group, rank) = numbered(wanted), numbered(words)
    return min(closeness(stem, group), WHOLE_WORDS) if number and number == rank else 0


def numbered(name: str) -> tuple[str, str]:
    """`Garde 2` and `garde2`, as a group's name and a number. Other names have no number."""
    stem = name.rstrip("0123456789")
    return (stem.rstrip(), name[len(stem) :]) if stem.strip() else (name, "")


def fit(typed: str, names: Iterable[str]) -> int:
    """How well something typed fits the closest of these names."""
    return max((closeness(typed, name) for name in names), default=0)


def best(typed: str, named: Iterable[tuple[str, V]]) -> list[tuple[str, V]]:
    """The names that fit best, if any fit."""
    ranked = [(closeness(typed, name), name, value) for name, value in named]
    top = max((rank for rank, _, _ in ranked), default=0)
    return [(name, value) for rank, name, value in ranked if rank == top > 0]


def match(typed: str, named: Iterable[tuple[str, V]], what: Enum) -> V:
    """The one value that `typed` names. A value may go by several names."""
    check_name(typed)
    choices = list(named)
    found = best(typed, choices)
    if not found:
        raise _unknown(typed, [name for name, _ in choices], what)
    if any(value != found[0][1] for _, value in found):
        names = tuple(name for name, _ in found[:_LISTED])
        raise Refusal(Why.AMBIGUOUS_NAME, what=what, typed=typed, names=names)
    return found[0][1]


def pick(typed: str, names: Iterable[str], what: Enum) -> str:
    """The one name among `names` that `typed` stands for."""
    return match(typed, ((name, name) for name in names), what)


def revised(old: Mapping[str, V], new: Iterable[tuple[str, V]]) -> dict[str, V]:
    """`old` with each new item added, or put in place of the one of the same name."""
    items = {fold(name): (name, value) for name, value in old.items()}
    for name, value in new:
        spelling = items[fold(name)][0] if fold(name) in items else name
        items[fold(name)] = (spelling, value)
    return dict(items.values())


def check_names(names: Iterable[str], *, field: str = "") -> None:
    """Names that are looked up together must be short, few and distinct."""
    seen: set[str] = set()
    for name in names:
        check_name(name, field=field)
        if fold(name) in seen:
            raise Refusal(Why.NAMED_TWICE, name=name, field=field)
        seen.add(fold(name))
    check_count(Noun.ITEM, seen, field=field)


def _unknown(typed: str, names: list[str], what: Enum) -> Refusal:
    if not names:
        return Refusal(Why.NOTHING_TO_NAME, what=what, typed=typed)
    spellings = {spelling: name for name in names for spelling in (fold(name), *fold(name).split())}
    if near := get_close_matches(fold(typed), spellings, n=1):
        return Refusal(Why.MISSPELT_NAME, what=what, typed=typed, nearest=spellings[near[0]])
    listed = (*names[:_LISTED], "…") if len(names) > _LISTED else tuple(names)
    return Refusal(Why.UNKNOWN_NAME, what=what, typed=typed, names=listed)
