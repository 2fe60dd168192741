"""Telling whether a typed line may hold a secret. It errs towards yes, and needs no valid line."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache
from itertools import pairwise

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.parsing.options import SECRET_OPTIONS
from greffe.domain.basics.names import fold, normalised_in_pieces
from greffe.domain.games import GAMES
from greffe.projections.text.vocabulary import in_french

_PUBLIC_NOTE_OPTIONS = ("quote", "session", "json", "help")
_OPTION = re.compile(r"(?<![\w-])([-–—]+)([^\W\d_]+)(-?)")
_QUOTED = re.compile('"[^"]*"?|“[^”]*”?|«[^»]*»?')
# As far into a line as its verb can stand: `greffe amend hide`.
_LEADING_WORDS = 3
# Shorter words of a name are too common in other lines: Le, The.
_TELLING_LENGTH = 4
_RESEMBLANCE = 0.75


def may_hold_a_secret(line: str, hidden_words: Collection[str]) -> bool:
    bare = fold(unquoted := _QUOTED.sub(" ", line)).split()
    options = _options(unquoted)
    # `aide` is a slip away from `hide`, and `help hide` hides nothing.
    asks_for_help = 0 < len(bare) <= _LEADING_WORDS and bare[0] in ("help", "aide")
    verbs = [] if asks_for_help else bare[:_LEADING_WORDS]
    secret_options = (*_in_both_languages(SECRET_OPTIONS), "sec")
    if _any_resembles(options, secret_options) or _any_resembles(verbs, _secret_verbs()):
        return True
    if verbs and _opens_the_notebook(bare):
        return True
    public_options = _in_both_languages(_PUBLIC_NOTE_OPTIONS)
    unusual = set(options).difference(public_options) or _any_resembles(bare, ("secret",))
    if unusual and _any_resembles(verbs, ("note",)):
        return True
    words = re.findall(r"\w+", fold(line))
    return any(
        (hidden in words and (len(hidden) >= _TELLING_LENGTH or hidden in bare))
        or any(len(word) >= _TELLING_LENGTH - 1 and hidden.startswith(word) for word in bare[1:])
        for hidden in hidden_words
    )


def hidden_words(real_names: Iterable[str], public_names: Iterable[str]) -> set[str]:
    """The words of the names behind the screen, but for those that the table knows too."""
    hidden, public = (
        {w for name in some for w in fold(name).split()} for some in (real_names, public_names)
    )
    return hidden - public


def _options(unquoted: str) -> list[str]:
    """Each option's first word. `-a` and `--à-propos` are kept apart from `--à`, a whisper."""
    return [
        f"-{word}"
        if len(word) == 1 and (goes_on or (dashes == "-" and word.isascii()))
        else fold(word)
        for dashes, word, goes_on in _OPTION.findall(normalised_in_pieces("NFC", unquoted))
    ]


def _in_both_languages(options: tuple[str, ...]) -> tuple[str, ...]:
    return (*options, *(fold(in_french(f"--{name}")) for name in options))


def _opens_the_notebook(bare: list[str]) -> bool:
    """`notes` and `reword` are a slip away from `note` and `word`, whose lines are public."""
    for word, following in pairwise([*bare, ""][: _LEADING_WORDS + 1]):
        verb = _nearest_verb(word)
        if verb == "notes" or (verb == "reword" and not following.isdecimal()):
            return True
    return False


def _nearest_verb(word: str) -> str | None:
    spellings = register.spellings(None)
    nearest = get_close_matches(word, spellings, n=1, cutoff=_RESEMBLANCE)
    return spellings[nearest[0]][1] if nearest else None


@cache
def _secret_verbs() -> tuple[str, ...]:
    return tuple(
        spelling
        for game in (None, *GAMES)
        for _module, verb in register.all_verbs(game)
        if verb.secret
        for spelling in map(fold, (verb.name, *register.french_for(game, verb)))
    )


def _any_resembles(words: Iterable[str], spellings: tuple[str, ...]) -> bool:
    """A slip of the fingers must not leave the secret on the screen."""
    return any(get_close_matches(word, spellings, n=1, cutoff=_RESEMBLANCE) for word in words)
