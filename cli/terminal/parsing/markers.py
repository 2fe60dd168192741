"""The words by which a GM in haste marks a text as secret, in place of an option.

The patterns read a text's shape: no case, no accents, and `@` for each letter of a PC's name.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct

from greffe.domain.basics.names import fold, normalised_in_pieces

_ARTICLES = frozenset({"le", "la", "les", "l", "de", "du", "des", "d", "the", "a", "of"})
# A marker at the end of a text is looked for no further back.
_REACH = 120

_ONLY = r"(?:seule?s?|seulement|uniquement|only|alone)"
_TO = r"(?:a|to|pour|for)"
_YOU = r"(?:tu|toi|vous|you)\b"
_IN_SECRET = r"(?:en|in) (?:secret|prive|private|aparte)"
_GM = rf"(?:(?:pour|for) (?:le |la |the )?|au |note )?(?:mj|gm)(?: {_ONLY})?"
_SECRET = rf"(?:{_IN_SECRET}|(?:top |note )?secret(?:e?s?|ement|ly)|{_GM})"
_HIDDEN = r"(?:cachee?|hidden)"
_WHISPER = r"(?:chuchot\w*|murmur\w*|whisper\w*|aparte|psst)"
# These also open ordinary sentences, so they count only when punctuation sets them apart.
_WEAK = rf"(?:{_HIDDEN}|{_WHISPER}|privee?|private|confidenti(?:el|elle|al)|spoiler)"
_NAMES = r"@+(?:(?:[ ,&-]+| et | and )@+){0,9}"
_ADDRESS = (
    rf"(?:(?:(?:{_WHISPER}|{_SECRET}|{_ONLY}) {_TO}|{_WHISPER}|{_TO}) {_NAMES}(?: {_ONLY})?)"
    r"(?![@'’])"
)
_ALONE = rf"{_NAMES},? \(?(?:{_ONLY}|{_IN_SECRET})\b\)?"
_APART = rf"(?:{_ADDRESS}|{_ALONE}|{_SECRET}|{_WEAK})"
_PAUSE = r"(?:[:,;.!>\])]|\s[-–—]|[–—])"

_OPENING = (
    rf"^[\[(*#/!<]*\s?(?:{_ADDRESS}|{_ALONE}(?=\s?{_PAUSE}| {_YOU})|{_SECRET}\b"
    rf"|{_WEAK}(?=\s?{_PAUSE})|{_NAMES}(?=\s?: {_YOU}))(?:[\s:,;.!>\])*]|[-–—]+\s)*"
)
_BRACKETED = rf"\s?[\[(]\s?{_APART}\s?[\])]"
_CLOSING = (
    rf"(?:(?:\s?[,;:/#–—]|\s?--|\s-|(?<=[.!?…]))\s?{_APART}"
    rf"|\s(?:{_IN_SECRET}|{_TO} {_NAMES} {_ONLY}|(?<!\ble )(?<!\bdu )(?<!\bthe ){_GM}))[\s.!]*$"
)


class Marked(Struct, frozen=True):
    """A text without its marker, and whether that marker spoke of a listener."""

    text: str
    whispered: bool


def in_sentence(text: str, players: Iterable[str]) -> Marked | None:
    """A marker opens the text, closes it or is in brackets. `un passage secret` has none."""
    text = normalised_in_pieces("NFC", text)
    shape = _shape(text, players)
    found = (
        re.search(_OPENING, shape)
        or re.search(_BRACKETED, shape)
        or re.compile(_CLOSING).search(shape, max(len(shape) - _REACH, 0))
    )
    if found is None:
        return None
    left = text[: found.start()] + text[found.end() :]
    return Marked(left.strip(), re.search(f"@|{_WHISPER}", found[0]) is not None)


def in_name(text: str) -> bool:
    """A name or a label is no sentence, so a marker counts wherever it stands."""
    return re.search(rf"\b(?:{_SECRET}|{_HIDDEN})\b", fold(text)) is not None


def as_verb(word: str) -> Marked | None:
    """`whisper`, `murmure` or `secret`, typed as if it were a command."""
    plain = fold(word[:_REACH]).strip("/!:()[]")
    if re.fullmatch(f"{_WHISPER}|w", plain):
        return Marked("", whispered=True)
    return Marked("", whispered=False) if re.fullmatch(f"{_SECRET}|{_WEAK}", plain) else None


def _shape(text: str, players: Iterable[str]) -> str:
    """As long as the text, so that a place in one is a place in the other."""
    named = {word for name in players for word in fold(name).split()} - _ARTICLES

    def masked(found: re.Match[str]) -> str:
        word = found[0].lstrip("@")
        addressed = found.start() < _REACH and text[found.end() :].lstrip().startswith(":")
        slip = addressed and get_close_matches(word, named, n=1, cutoff=0.65)
        return "@" * len(found[0]) if word in named or slip else found[0]

    plain = "".join(fold(letter)[0] if letter.isalpha() else letter for letter in text)
    shape = re.sub(r"@?\w+", masked, plain)
    # `@theo` addresses Theo as `à theo` does.
    return f"a {shape[2:]}" if text.startswith("@") and shape.startswith("@@@") else shape
