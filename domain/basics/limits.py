"""Bounds on everything that a command may carry."""

from collections.abc import Sized
from enum import Enum

from greffe.domain.basics.notices import Noun, Refusal, Why

NAME_LENGTH = 200
TEXT_LENGTH = 20_000
SEARCH_LENGTH = 500
LINE_LIMIT = 1_000_000
LIST_LENGTH = 100
SCORE = 99
DICE = 1_000
SIDES = 1_000_000


def check_range(
    what: Enum | str, value: int, low: int, high: int = SCORE, *, field: str = ""
) -> None:
    if not low <= value <= high:
        raise Refusal(Why.OUT_OF_RANGE, what=what, value=value, low=low, high=high, field=field)


def check_count(what: Enum, items: Sized, most: int = LIST_LENGTH, *, field: str = "") -> None:
    if len(items) > most:
        raise Refusal(Why.TOO_MANY, what=what, most=most, field=field)


def check_name(name: str, *, optional: bool = False, field: str = "") -> None:
    _check_length(Noun.NAME, name, NAME_LENGTH, optional, field)


def check_text(text: str, *, optional: bool = False, field: str = "") -> None:
    _check_length(Noun.TEXT, text, TEXT_LENGTH, optional, field)


def check_search(text: str) -> None:
    _check_length(Noun.TEXT, text, SEARCH_LENGTH, optional=False)


def _check_length(what: Noun, text: str, most: int, optional: bool, field: str = "") -> None:
    if len(text) > most:
        raise Refusal(Why.TOO_LONG, what=what, length=len(text), most=most, field=field)
    if not optional and not text.strip():
        raise Refusal(Why.EMPTY_TEXT, what=what, field=field)
