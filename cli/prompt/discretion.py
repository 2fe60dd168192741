"""Telling whether a typed line may hold a secret. It errs towards yes, and needs no valid line."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from greffe.domain.names import closeness, fold

_VERBS = ("hide", "cacher", "introduce", "presenter")
_OPTIONS = ("secret", "sec", "to", "seed")
# As far into a line as a verb or a hidden name can stand: `greffe amend hyde edit baron`.
_LEADING_WORDS = 5


def may_hold_a_secret(line: str, hidden_names: Callable[[], Iterable[str]]) -> bool:
    options = re.findall(r"(?<![\w-])[-–—]+([^\W\d_]+)", line.lower())
    if any(_resembles(option, _OPTIONS) for option in options):
        return True
    before_any_text = re.split('["“«]', line)[0].split()[:_LEADING_WORDS]
    if any(_resembles(fold(word), _VERBS) for word in before_any_text[:3]):
        return True
    leading = re.findall(r"\w+", line)[1:_LEADING_WORDS]
    editing = any(_resembles(fold(word), ("edit", "modifier")) for word in before_any_text)
    return editing and any(closeness(word, name) for name in hidden_names() for word in leading)


def _resembles(word: str, spellings: tuple[str, ...]) -> bool:
    """A slip of the fingers must not leave the secret on the screen."""
    return bool(get_close_matches(word, spellings, n=1, cutoff=0.75))
