"""What a dice expression means: the dice that it throws, and the total that their faces make."""

import operator
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct

from greffe.domain.dice import explosions

V = TypeVar("V")

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


class DieKind(Enum):
    PLAIN = auto()
    EXPLODING = auto()
    FUDGE = auto()  # Three faces, worth −1, 0 and +1.
    TENS_AND_UNITS = auto()  # Two dice, read as one.


class Handful(Struct, frozen=True):
    """`count` dice, of which the highest or lowest `keep` are added."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    kind: DieKind = DieKind.PLAIN

    @property
    def width(self) -> int:
        """How many faces make one value."""
        return 2 if self.kind is DieKind.TENS_AND_UNITS else 1

    @property
    def possible(self) -> Sequence[int]:
        """What one die can read before any explosion, each value as likely as the others."""
        faces = range(1, self.sides + 1)
        if self.kind is DieKind.TENS_AND_UNITS:
            return [10 * tens + units for tens in faces for units in faces]
        return self.values(faces) if self.kind is DieKind.FUDGE else faces

    def values(self, faces: Sequence[int]) -> list[int]:
        if self.kind is DieKind.TENS_AND_UNITS:
            return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=False)]
        return [face - 2 for face in faces] if self.kind is DieKind.FUDGE else list(faces)

    def kept(self, values: Sequence[int]) -> list[int]:
        if self.keep == self.count:
            return list(values)
        return sorted(values, reverse=not self.lowest)[: self.keep]


class Operation(Struct, frozen=True):
    sign: str
    left: "Term"
    right: "Term"


Term = int | Handful | Operation


class Expression(Struct, frozen=True):
    """Arithmetic on `pools` or, given `hits`, a count of the kept dice among those values."""

    text: str
    root: Term
    pools: tuple[Handful, ...]
    hits: range | None = None

    @property
    def sides(self) -> list[int]:
        """The dice that are thrown before any explodes."""
        return [self.pools[owner].sides for owner in self._owners]

    @property
    def exploding(self) -> frozenset[int]:
        """The places, in `sides`, of the dice that explode."""
        kinds = (self.pools[owner].kind for owner in self._owners)
        return frozenset(place for place, kind in enumerate(kinds) if kind is DieKind.EXPLODING)

    @property
    def counts_in_vain(self) -> bool:
        """Whether it counts the dice that reach a mark which none can."""
        possible = self.pools[0].possible
        return self.hits is not None and not (possible[0] in self.hits or possible[-1] in self.hits)

    def has(self, kind: DieKind) -> bool:
        return any(pool.kind is kind for pool in self.pools)

    def split(self, faces: Sequence[int]) -> list[tuple[Handful, list[int]]]:
        """Each pool with its own faces, as far as they go."""
        owners = self._owners
        shares: list[tuple[Handful, list[int]]] = [(pool, []) for pool in self.pools]
        places = explosions.origins(self.sides, self.exploding, faces)
        for place, face in zip(places, faces, strict=False):
            shares[owners[place]][1].append(face)
        return shares

    def worth(self, value: int) -> int:
        return value if self.hits is None else int(value in self.hits)

    def subtotal(self, pool: Handful, values: Sequence[int]) -> int:
        return sum(map(self.worth, pool.kept(values)))

    def total(self, faces: Sequence[int]) -> int:
        return self.given([self.subtotal(p, p.values(share)) for p, share in self.split(faces)])

    def given(self, subtotals: Sequence[int]) -> int:
        """The total, if the pools came to these."""
        return self.fold(subtotals, int, lambda sign, left, right: OPERATORS[sign](left, right))

    def fold(
        self, pools: Sequence[V], number: Callable[[int], V], combine: Callable[[str, V, V], V]
    ) -> V:
        """Work the arithmetic on any kind of value, given one for each pool."""

        def worked(term: Term, left: Iterator[V]) -> V:
            if isinstance(term, Operation):
                return combine(term.sign, worked(term.left, left), worked(term.right, left))
            return next(left) if isinstance(term, Handful) else number(term)

        return worked(self.root, iter(pools))

    @property
    def _owners(self) -> list[int]:
        return [n for n, pool in enumerate(self.pools) for _ in range(pool.count * pool.width)]
