"""Exact distributions of dice. Only `odds` needs them, so rolls import this module late."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import TypeVar

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.dice.notation import Expression, Pool

K = TypeVar("K")

# Steps of arithmetic beyond which an answer would keep the table waiting.
_EFFORT = 2_000_000


def shares(ways: Mapping[K, int], keys: Iterable[K] = ()) -> dict[str, Fraction]:
    """Counts as probabilities, with `keys` first even where they never happen."""
    total = sum(ways.values())
    return {str(key): Fraction(ways.get(key, 0), total) for key in (*keys, *ways)}


def ways_to(read: Callable[[Sequence[int]], K], count: int, sides: int) -> Counter[K]:
    """How many throws of `count` dice give each reading, for a reading that ignores order."""
    _afford(comb(count + sides - 1, count) * max(count, 1))
    ways: Counter[K] = Counter()
    for faces in combinations_with_replacement(range(1, sides + 1), count):
        ways[read(faces)] += factorial(count) // prod(map(factorial, Counter(faces).values()))
    return ways


def ways_to_hit(count: int, hitting: int, sides: int) -> dict[int, int]:
    """How many throws give each number of hits, when `hitting` faces of each die are hits."""
    return {
        hits: comb(count, hits) * hitting**hits * (sides - hitting) ** (count - hits)
        for hits in range(count + 1)
    }


def totals(expression: Expression, known: Sequence[int]) -> dict[str, Fraction]:
    """The chance of each total, when the first faces are `known`."""
    ways: Mapping[int, int] = {expression.constant: 1}
    for pool, faces in expression.split(known):
        worth = _pool_ways(expression, pool, faces)
        ways = _added(ways, {pool.sign * value: count for value, count in worth.items()})
    return shares({total: count for total, count in sorted(ways.items()) if count})


def _pool_ways(expression: Expression, pool: Pool, known: Sequence[int]) -> Mapping[int, int]:
    def worth(faces: Sequence[int]) -> int:
        return sum(map(expression.worth, pool.kept([*known, *faces])))

    missing = pool.count - len(known)
    if pool.keep < pool.count:
        return ways_to(worth, missing, pool.sides)
    die = Counter(map(expression.worth, range(1, pool.sides + 1)))
    _afford((missing * len(die)) ** 2 // 2)
    ways: Mapping[int, int] = {worth(()): 1}
    for _ in range(missing):
        ways = _added(ways, die)
    return ways


def _added(left: Mapping[int, int], right: Mapping[int, int]) -> Counter[int]:
    _afford(len(left) * len(right))
    ways: Counter[int] = Counter()
    for a, ways_to_a in left.items():
        for b, ways_to_b in right.items():
            ways[a + b] += ways_to_a * ways_to_b
    return ways


def _afford(steps: int) -> None:
    if steps > _EFFORT:
        raise Refusal(Why.TOO_MANY_OUTCOMES)
