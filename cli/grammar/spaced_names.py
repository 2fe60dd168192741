"""Names that a space cuts in two: `garde 2`, `ada quinn`."""

from collections import deque
from collections.abc import Callable, Sequence

from typer.core import TyperOption

from greffe.cli.grammar.signatures import NAMES, Lexicon, Signature, slot
from greffe.cli.grammar.words import Quoted
from greffe.domain.basics import names


def with_whole_names(
    verb: Signature,
    words: Sequence[str],
    lexicon: Lexicon,
    option_of: Callable[[str], TyperOption | None],
    *,
    eager: bool,
) -> list[str]:
    """The words, with each name in one piece.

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
                word, metavar = left.popleft(), option.metavar
        else:
            argument, position = slot(verb, position), position + 1
            metavar = argument.metavar if argument else None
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
