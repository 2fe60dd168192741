"""A line of a script or of the prompt, cut into words as a shell would be asked to.

An apostrophe is a letter, and what a word processor did to quotes, spaces and dashes is undone.
"""

import re
from collections.abc import Iterator
from typing import Self

from greffe.cli.errors import UsageError
from greffe.projections.text.language import _

_QUOTES = {'"': '"', "“": "”", "«": "»"}
_AS_TYPED = str.maketrans(
    {"’": "'", "‘": "'", "\u00a0": " ", "\u202f": " ", "\t": " ", "\ufeff": None}
)
_BARE = r'[^\s"“«»”]*'
# What may stand just before and just after quotes, in a sentence.
_BEFORE_QUOTES = r"(?!-).*[(\[':–—]"
_AFTER_QUOTES = r"[.,;:!?…)\]'–—][^\s\"“«»”]*"
_SPACE = r"\s*"
_LONG_DASH = r"^[-–—−‑]{0,2}[–—−‑]-?(?=[^\W\d_]{2}|[^\W\d_][\u0300-\u036f]|à)"
_DASH = "[–—−‑]"
# These are looked for before the verb is known, but not where they are plainly an option's text.
_SHORT_FLAGS = ("-h", "-f")
_TEXT_OPTIONS = ("--for", "-p", "--pour", "--why", "--motif", "--by", "--par", "--about")


class Word(str):
    """A word that was tidied, and how it was `typed`, in case it is part of a text."""

    typed: str

    def __new__(cls, word: str, typed: str | None = None) -> Self:
        tidied = super().__new__(cls, word)
        tidied.typed = word if typed is None else typed
        return tidied


class Quoted(Word):
    """A word that was in quotes, and so is never an option."""


def is_quoted(word: str) -> bool:
    """A shell takes the quotes off, and leaves only a space to tell by."""
    return isinstance(word, Quoted) or (" " in word and not isinstance(word, Word))


def as_written(word: str) -> str:
    return word.typed if isinstance(word, Word) else word


def split(line: str) -> list[str]:
    """The words of a command. A blank line or a comment has none."""
    text = line.translate(_AS_TYPED).strip()
    words = [] if text.startswith("#") else list(_words(text))
    return words[1:] if words and words[0].lower() == "greffe" else words


def quote(word: str) -> str:
    if word and re.fullmatch(_BARE, word):
        return word
    return f"« {word} »" if '"' in word else f'"{word}"'


def take_flag(words: list[str], *names: str) -> bool:
    """Remove a flag that every command takes, and say whether it was there."""
    places = [place for place, word in _loose(words) if word in names]
    for place in reversed(places):
        del words[place]
    return bool(places)


def take_option(words: list[str], *names: str) -> str | None:
    """Remove an option that every command takes, and return its value."""
    for place, word in _loose(words):
        name, equals, value = word.partition("=")
        if name not in names:
            continue
        if not equals and place + 1 == len(words):
            raise UsageError(_("{option} needs a value after it.", option=name))
        del words[place]
        return value if equals else words.pop(place)
    return None


def _loose(words: list[str]) -> Iterator[tuple[int, str]]:
    for place, word in enumerate(words):
        if not isinstance(word, Quoted):
            if word == "--":
                return
            if not (word in _SHORT_FLAGS and place and words[place - 1] in _TEXT_OPTIONS):
                yield place, word


def _words(text: str) -> Iterator[str]:
    position = 0
    while (position := _end(_SPACE, text, position)) < len(text):
        end = _end(_BARE, text, position)
        word: str = Word(_plain_dashes(text[position:end]), text[position:end])
        if text[end : end + 1] in _QUOTES:
            word, end = _with_quotes(text, position, end, word)
        if end < len(text) and not text[end].isspace():
            raise UsageError(
                _(
                    "A quotation mark stands against a word. Put a space outside each pair, and"
                    " for quotes within quotes use another kind: « … »."
                )
            )
        yield word
        position = end


def _with_quotes(text: str, start: int, opening: int, before: str) -> tuple[str, int]:
    """`"a b"`, `--gear="a b"`, or quotes that belong to a sentence, as `l'"ami"` or `"run".`"""
    in_a_sentence = re.fullmatch(_BEFORE_QUOTES, text[start:opening])
    if before and not before.endswith("=") and not in_a_sentence:
        return before, opening
    inside, closed = _inside_quotes(text, opening)
    if before.endswith("="):
        return before + inside, closed
    end = _end(_AFTER_QUOTES, text, closed)
    typed = text[start:end]
    return Word(typed) if before or end > closed else Quoted(inside, typed), end


def _inside_quotes(text: str, start: int) -> tuple[str, int]:
    opening, closing = text[start], _QUOTES[text[start]]
    depth = 0
    for mark in re.compile(f"[{opening}{closing}]").finditer(text, start + 1):
        if mark[0] == closing and depth == 0:
            return text[start + 1 : mark.start()].strip(), mark.end()
        depth += 1 if mark[0] == opening else -1
    raise UsageError(_("A quotation mark is not closed. End the text with: {mark}", mark=closing))


def _plain_dashes(word: str) -> str:
    """Only in an option or a number: `Jean‑Luc` keeps its own."""
    word = re.sub(_LONG_DASH, "--", word)
    if word.startswith("--"):
        return re.sub(r"=[–—−‑](?=\d)", "=-", word)
    return re.sub(_DASH, "-", word, count=1) if re.match(_DASH, word) else word


def _end(pattern: str, text: str, position: int) -> int:
    found = re.compile(pattern).match(text, position)
    return found.end() if found else position
