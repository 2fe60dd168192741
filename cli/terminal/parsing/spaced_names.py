"""Names that a space cuts in two, as `garde 2`, and names in a list, as `ada, mei et theo`."""

import re
from collections import deque
from collections.abc import Callable, Sequence

from typer.core import TyperOption

from greffe.cli.terminal.parsing.signatures import NAMES, Lexicon, Signature, slot
from greffe.cli.terminal.parsing.words import Quoted
from greffe.domain.basics import names

CONJUNCTIONS = ("et", "and", "&")

# Not `--to`: in `note --to ada et theo rit`, Theo could be the whisper's subject.
_LISTING_OPTIONS = ("--with", "--absent")
_LISTED = (*NAMES, "ADVERSARY")
_LETTER = re.compile(r"[^\W\d_]")


def with_whole_names(
    verb: Signature,
    words: Sequence[str],
    lexicon: Lexicon,
    option_of: Callable[[str], TyperOption | None],
    *,
    eager: bool,
) -> list[str]:
    """The words, with each name in one piece, and nothing between those of a list.

    Unless `eager`, a name that is enough by itself stays alone: `heal garde 1` heals 1 of the only
    guard.
    """
    joined: list[str] = []
    left, position = deque(words), 0
    while left:
        word, metavar = left.popleft(), None
        if word.startswith("-") and not isinstance(word, Quoted):
            option = option_of(word)
            if option and not option.is_flag and "=" not in word and left:
                joined.append(word)
                if option.opts[0] in _LISTING_OPTIONS:
                    joined.append(_listed(left, lexicon, eager))
                    if _another_follows(left, lexicon, eager and position > 0):
                        left.appendleft(word)
                    continue
                word, metavar = left.popleft(), option.metavar
        else:
            argument, position = slot(verb, position), position + 1
            metavar = argument.metavar if argument else None
            if argument and argument.nargs != 1 and metavar in _LISTED:
                numbered = bool(left) and left[0].isdecimal()  # A list holds no amount.
                left.appendleft(word)
                joined.append(_listed(left, lexicon, eager or numbered))
                # `rest ada et` named Ethan in 1.0, whose lists were all optional.
                if argument.required or not (left and names.fit(left[0], lexicon.cast())):
                    _drop_separator(left)
                continue
        while metavar in NAMES and left and goes_on(word, left[0], lexicon, eager):
            word = f"{word} {left.popleft()}"
        joined.append(word)
    return joined


def goes_on(name: str, word: str, lexicon: Lexicon, eager: bool) -> bool:
    if isinstance(name, Quoted) or isinstance(word, Quoted) or word.startswith("-"):
        return False
    if not eager and not word.isdecimal():
        return False
    cast = lexicon.cast()
    found = names.best(f"{name} {word}", ((known, known) for known in cast))
    if not word.isdecimal():
        return names.fit(f"{name} {word}", cast) >= names.WHOLE_WORDS
    if not any(names.numbered(known)[1] == word for known, _known in found):
        return False
    return eager or len(names.best(name, ((known, known) for known in cast))) > 1


def _listed(left: deque[str], lexicon: Lexicon, eager: bool) -> str:
    """Take the next name of a list, and leave the comma after it as a word of its own."""
    _part_comma(left, lexicon, "")
    name = left.popleft()
    while left:
        _part_comma(left, lexicon, name)
        if not goes_on(name, left[0], lexicon, eager):
            break
        name = f"{name} {left.popleft()}"
    return name


def _part_comma(left: deque[str], lexicon: Lexicon, name: str) -> None:
    """Only after a name, or the end of `name`. The commas of dice, or within a name, stay."""
    head, comma, tail = left[0].partition(",")
    if not (head and comma) or isinstance(left[0], Quoted) or head.startswith("-"):
        return
    if " " in left[0]:  # A shell took its quotes.
        return
    following = tail or (left[1] if len(left) > 1 else "")
    if name and not (goes_on(name, head, lexicon, eager=True) and _LETTER.match(following)):
        return
    if (name or _LETTER.search(head)) and not names.fit(left[0], lexicon.cast()):
        left.popleft()
        left.extendleft(filter(None, (tail, comma, head)))


def _drop_separator(left: deque[str]) -> bool:
    """Remove a comma, an `and` or both, where a name may follow."""
    count = len(left)
    for separators in ((",",), CONJUNCTIONS):
        is_between = len(left) > 1 and not isinstance(left[0], Quoted)
        if is_between and left[0].lower() in separators and not left[1].startswith("-"):
            left.popleft()
    return len(left) < count


def _another_follows(left: deque[str], lexicon: Lexicon, or_unseparated: bool) -> bool:
    if _drop_separator(left):
        return True
    return or_unseparated and bool(left) and lexicon.is_someone(left[0].partition(",")[0])
