"""Exact distributions of dice. Only `odds` needs them, so rolls import this module late."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import TypeVar

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.dice.expressions import OPERATORS, DieKind, Expression, Handful

K = TypeVar("K")

# Steps of arithmetic beyond which an answer would keep the table waiting.
_EFFORT = 2_000_000
# A die is followed through its explosions until one more is this rare.
_ONCE_IN = 10**9

_Ways = Mapping[int, int]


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
    pools = [_pool_ways(expression, *share, budget) for share in expression.split(known)]
    ways = expression.fold(pools, _sure, budget.combined)
    return shares({total: count for total, count in sorted(ways.items()) if count})


def tail(expression: Expression) -> Fraction:
    """The chance that some die explodes further than `totals` follows it."""
    exploding = (pool for pool in expression.pools if pool.kind is DieKind.EXPLODING)
    within = ((1 - Fraction(1, p.sides ** _longest_run(p.sides))) ** p.count for p in exploding)
    return 1 - prod(within, start=Fraction(1))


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

    def combined(self, sign: str, left: _Ways, right: _Ways) -> _Ways:
        self.spend(len(left) * len(right))
        operate = OPERATORS[sign]
        ways: Counter[int] = Counter()
        for a, ways_to_a in left.items():
            for b, ways_to_b in right.items():
                ways[operate(a, b)] += ways_to_a * ways_to_b
        return ways


def _sure(value: int) -> _Ways:
    return {value: 1}


def _pool_ways(
    expression: Expression, pool: Handful, faces: Sequence[int], budget: _Budget
) -> _Ways:
    known, possible = pool.values(faces), pool.possible
    if len(faces) % pool.width:  # The tens are known, and not the units.
        ways: Counter[int] = Counter()
        for units in range(1, pool.sides + 1):
            ways.update(_pool_ways(expression, pool, [*faces, units], budget))
        return ways
    exploded = known.count(pool.sides) if pool.kind is DieKind.EXPLODING else 0
    missing = pool.count - len(known) + exploded
    if missing and pool.keep < pool.count:
        budget.spend(comb(missing + len(possible) - 1, missing) * pool.count)
        return ways_to(
            lambda rest: expression.subtotal(pool, [*known, *(possible[n - 1] for n in rest)]),
            missing,
            len(possible),
        )
    total = _sure(expression.subtotal(pool, known))
    if missing:
        die = _die_ways(expression, pool)
        budget.require((missing * len(die)) ** 2 // 2)  # Refuse now what would run out half way.
        for _ in range(missing):
            total = budget.combined("+", total, die)
    return total


def _die_ways(expression: Expression, pool: Handful) -> _Ways:
    if pool.kind is not DieKind.EXPLODING:
        return Counter(map(expression.worth, pool.possible))
    sides, run = pool.sides, _longest_run(pool.sides)
    ways = {
        exploded * sides + face: sides ** (run - 1 - exploded)
        for exploded in range(run)
        for face in range(1, sides)
    }
    return ways | {run * sides: 1}


def _longest_run(sides: int) -> int:
    return next(run for run in range(1, _ONCE_IN) if sides**run >= _ONCE_IN)
