"""The rule that keeps an unquoted note from being made public when it was meant as a secret."""

import re
from collections.abc import Sequence

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing.texts import clean_text
from greffe.cli.terminal.parsing.words import Word
from greffe.projections.text.language import _, as_typed

_SECRET = r"(?:(?:in|en|top)[ -])?secr[eèé]t(?:e?s?|ly|ement)"
# Punctuation, but for quotes, which make a word literal.
_AROUND = r'[^\w"“”«»]{0,5}'
_LISTENER = re.compile(r" ?(?<![\w/])@[^\W\d_][\w-]*[,:]?")
_MARKER = re.compile(
    rf"(?i)^{_AROUND}{_SECRET}\b{_AROUND}|[ ,;:(\[–—-]{{0,5}}\b{_SECRET}{_AROUND}$"
)


def check_public(verb: str, text: str, words: Sequence[str]) -> None:
    """Refuse a text that starts or ends with a word for "secret", or holds `@name`.

    It passes if it was in quotes, or is one of the `words` of a shell, which takes the quotes off.
    """
    if not is_marked(text) or any(type(w) is not Word and clean_text(w) == text for w in words):
        return
    private = "--to WHO …" if _LISTENER.search(text) else "--secret …"
    raise UsageError(
        _(
            "This could be meant as a secret. If so, write {one}, or else {other}",
            one=f"{verb} {as_typed(private)}",
            other=f'{verb} "…"',
        )
    )


def is_marked(text: str) -> bool:
    return bool(_MARKER.search(text) or _LISTENER.search(text))


def unmarked(text: str) -> str:
    return _MARKER.sub("", _LISTENER.sub("", text)).strip()
