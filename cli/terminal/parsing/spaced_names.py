"""Names that a space cuts in two, as `garde 2`, and names in a list, as `ada, mei et theo`."""

import re
from collections import deque
from collections.abc import Sequence

from greffe.cli.terminal.parsing.words import Quoted, is_quoted
from greffe.domain.basics import names

_SEPARATORS = ((",",), ("et", "and", "&"))
_LETTER = r"[^\W\d_]"


def take_name(left: deque[str], cast: Sequence[str]) -> str:
    name = left.popleft()
    while left and goes_on(name, left[0], cast):
        name = f"{name} {left.popleft()}"
    return name


def take_listed_name(left: deque[str], cast: Sequence[str]) -> str:
    """Take the next name of a list, and leave the comma after it as a word of its own."""
    _part_comma(left, cast, "")
    name = left.popleft()
    while left:
        _part_comma(left, cast, name)
        if not goes_on(name, left[0], cast):
            break
        name = f"{name} {left.popleft()}"
    return name


def take_separator(left: deque[str]) -> bool:
    """Remove a comma, an `and` or both, where a name may follow."""
    count = len(left)
    for separators in _SEPARATORS:
        is_between = len(left) > 1 and not isinstance(left[0], Quoted)
        if is_between and left[0].lower() in separators and not left[1].startswith("-"):
            left.popleft()
    return len(left) < count


def goes_on(name: str, word: str, cast: Sequence[str]) -> bool:
    if isinstance(name, Quoted) or is_quoted(word) or word.startswith("-"):
        return False
    if not word.isdecimal():
        return names.fit(f"{name} {word}", cast) >= names.WHOLE_WORDS
    found = names.best(f"{name} {word}", ((known, known) for known in cast))
    return any(names.numbered(known)[1] == word for known, _known in found)


def _part_comma(left: deque[str], cast: Sequence[str], name: str) -> None:
    """Only after a name, or the end of `name`. The commas of dice, or within a name, stay."""
    head, comma, tail = left[0].partition(",")
    if not (head and comma) or is_quoted(left[0]) or head.startswith("-"):
        return
    following = tail or (left[1] if len(left) > 1 else "")
    if name and not (goes_on(name, head, cast) and re.match(_LETTER, following)):
        return
    if (name or re.search(_LETTER, head)) and not names.fit(left[0], cast):
        left.popleft()
        left.extendleft(filter(None, (tail, comma, head)))
