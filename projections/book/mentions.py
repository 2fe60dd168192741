"""Whom a text names."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from greffe.domain.basics.names import fold
from greffe.domain.character import CharacterId

# Alone, these name nobody.
_TITLES = frozenset(
    re.findall(
        r"\w+",
        """the an of old young little mr mrs ms miss sir lady lord dr doctor professor father mother
        sister brother aunt uncle captain sergeant inspector constable agent saint
        le la les un une de du des vieux vieille petit petite monsieur madame mademoiselle mme mlle
        docteur professeur pere mere soeur frere tante oncle capitaine sergent inspecteur maitre""",
    )
)

Words = tuple[str, ...]


class Mentions:
    """A text names someone by their whole name, or by a capitalised word that only it has.

    Of several who bore one name, it means the last to have come by then.
    """

    def __init__(self, names: Iterable[tuple[int, str, CharacterId]]) -> None:
        """Each name comes with the entry at which its bearer came."""
        self._bearers: dict[Words, list[tuple[int, CharacterId]]] = defaultdict(list)
        holders: dict[str, set[Words]] = defaultdict(set)
        for entry, name, who in sorted(names):
            if whole := _words(name):
                self._bearers[whole].append((entry, who))
                for word in _capitalised(name) - _TITLES:
                    holders[word].add(whole)
        self._short = {word: wholes.pop() for word, wholes in holders.items() if self._one(wholes)}
        self._lengths = set(map(len, self._bearers))

    def named_in(self, text: str, entry: int) -> set[CharacterId]:
        words = _words(text)
        runs = (words[start : start + n] for n in self._lengths for start in range(len(words)))
        names = {run for run in runs if run in self._bearers}
        names |= {self._short[word] for word in _capitalised(text) if word in self._short}
        return {_latest(self._bearers[name], entry) for name in names}

    def _one(self, names: set[Words]) -> bool:
        """Whether these are one name, or the names that one person has had."""
        return len(names) == 1 or len({who for n in names for _at, who in self._bearers[n]}) == 1


def _latest(bearers: list[tuple[int, CharacterId]], entry: int) -> CharacterId:
    return bearers[max(bisect_right(bearers, entry, key=lambda one: one[0]) - 1, 0)][1]


def _words(text: str) -> Words:
    return tuple(re.findall(r"[^\W_]+", fold(text)))


def _capitalised(text: str) -> set[str]:
    return {fold(word) for word in re.findall(r"[^\W_]{2,}", text) if word[0].isupper()}
