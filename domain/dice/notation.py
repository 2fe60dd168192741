"""Dice notation: `NdS`, `d%`, sums, `kh`, `kl`, `k`, and counts with `<=` or `>=`.

Whatever dice rollers read in different ways is refused rather than guessed.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Noun, Refusal, Why

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "≤": "<=", "≥": ">="})
_POOL = r"([0-9]*)d([0-9]+|%)(?:(kh|kl|k)([0-9]*))?"
_TERM = rf"([+-])(?:{_POOL}|([0-9]+))"


class Pool(Struct, frozen=True):
    """`count` dice, of which the highest or lowest `keep` are added, or taken away."""

    sign: int
    count: int
    sides: int
    keep: int
    lowest: bool = False

    def kept(self, faces: Sequence[int]) -> list[int]:
        return sorted(faces, reverse=not self.lowest)[: self.keep]


class Expression(Struct, frozen=True):
    """A sum of pools and a constant or, given `hits`, a count of the kept dice among them."""

    text: str
    pools: tuple[Pool, ...]
    constant: int = 0
    hits: range | None = None

    @property
    def sides(self) -> list[int]:
        return [pool.sides for pool in self.pools for _ in range(pool.count)]

    def split(self, faces: Sequence[int]) -> list[tuple[Pool, Sequence[int]]]:
        """Each pool with its own faces."""
        shares, start = [], 0
        for pool in self.pools:
            shares.append((pool, faces[start : start + pool.count]))
            start += pool.count
        return shares

    def worth(self, face: int) -> int:
        return face if self.hits is None else int(face in self.hits)

    def total(self, faces: Sequence[int]) -> int:
        return self.constant + sum(
            pool.sign * sum(map(self.worth, pool.kept(share))) for pool, share in self.split(faces)
        )


def parse(typed: str) -> Expression:
    limits.check_name(typed)
    text = re.sub(r"\s*([-+<>=]+)\s*", r"\1", typed.translate(_PLAIN).strip().lower())
    if found := re.fullmatch(r"([^<>=]+)([<>])([0-9]+)", text):
        dice, sign, edge = found[1], found[2], int(found[3])
        beyond = edge + 1 if sign == ">" else edge - 1
        raise Refusal(
            Why.STRICT_COMPARISON, including=f"{dice}{sign}={edge}", beyond=f"{dice}{sign}={beyond}"
        )
    if found := re.fullmatch(r"([^<>=]+)([<>]=)([0-9]+)", text):
        return _count(text, found[1], found[2], int(found[3]))
    return _sum(text)


def _count(text: str, dice: str, comparison: str, edge: int) -> Expression:
    pools = _sum(dice).pools
    if not re.fullmatch(_POOL, dice):
        raise Refusal(Why.COUNT_IN_SUM)
    limits.check_range(Noun.NUMBER, edge, 0, limits.SIDES)
    hits = range(edge + 1) if comparison == "<=" else range(edge, limits.SIDES + 1)
    return Expression(text, pools, hits=hits)


def _sum(text: str) -> Expression:
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    if not re.fullmatch(f"(?:{_TERM})+", signed):
        unsupported = re.search(r"d(?:[0-9]+|%)(?:[!rxedb=]|min|max)|df", text)
        raise Refusal(Why.UNSUPPORTED_NOTATION if unsupported else Why.BAD_NOTATION)
    pools, constant = [], 0
    for sign, count, sides, mode, keep, number in re.findall(_TERM, signed):
        if number:
            limits.check_range(Noun.NUMBER, int(number), 0, limits.SIDES)
            constant += int(sign + number)
        else:
            pools.append(_pool(int(f"{sign}1"), int(count or 1), sides, mode, int(keep or 1)))
    if not pools:
        raise Refusal(Why.BAD_NOTATION)
    limits.check_range(Noun.DICE, sum(pool.count for pool in pools), 1, limits.DICE)
    return Expression(text, tuple(pools), constant)


def _pool(sign: int, count: int, sides: str, mode: str, keep: int) -> Pool:
    size = 100 if sides == "%" else int(sides)
    limits.check_range(Noun.DICE, count, 1, limits.DICE)
    limits.check_range(Noun.SIDES, size, 1, limits.SIDES)
    limits.check_range(Noun.KEPT, keep, 1, count)
    return Pool(sign, count, size, keep if mode else count, lowest=mode == "kl")


def looks_like_dice(word: str) -> bool:
    return re.match(r"\(*[0-9]*[dD][0-9%fF]", word) is not None
