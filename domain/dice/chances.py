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
    budget = _Budget()
    ways: Mapping[int, int] = {expression.constant: 1}
    for pool, faces in expression.split(known):
        worth = _pool_ways(expression, pool, faces, budget)
        ways = _added(ways, {pool.sign * value: count for value, count in worth.items()}, budget)
    return shares({total: count for total, count in sorted(ways.items()) if count})


class _Budget:
    """The steps left to a whole roll, however many terms it has."""

    def __init__(self) -> None:
        self._left = _EFFORT

    def require(self, steps: int) -> None:
        if steps > self._left:
            raise Refusal(Why.TOO_MANY_OUTCOMES)

    def spend(self, steps: int) -> None:
        self.require(steps)
        self._left -= steps


def _pool_ways(
    expression: Expression, pool: Pool, known: Sequence[int], budget: _Budget
) -> Mapping[int, int]:
    def worth(faces: Sequence[int]) -> int:
        return sum(map(expression.worth, pool.kept([*known, *faces])))

    ways: Mapping[int, int] = {worth(()): 1}
    if not (missing := pool.count - len(known)):
        return ways
    if pool.keep < pool.count:
        budget.spend(comb(missing + pool.sides - 1, missing) * pool.count)
        return ways_to(worth, missing, pool.sides)
    die = Counter(map(expression.worth, range(1, pool.sides + 1)))
    budget.require((missing * len(die)) ** 2 // 2)  # Refuse now what would run out half way.
    for _ in range(missing):
        ways = _added(ways, die, budget)
    return ways


def _added(left: Mapping[int, int], right: Mapping[int, int], budget: _Budget) -> Counter[int]:
    budget.spend(len(left) * len(right))
    ways: Counter[int] = Counter()
    for a, ways_to_a in left.items():
        for b, ways_to_b in right.items():
            ways[a + b] += ways_to_a * ways_to_b
    return ways
