"""Reading the dice of a test: two kept D6, plus a trait and bonuses."""

from collections.abc import Sequence
from enum import StrEnum

from greffe.domain.basics.stored import Stored
from greffe.domain.character import CharacterId
from greffe.domain.hyde.sheet import Trait

SIDES = 6
KEPT = 2


class Outcome(StrEnum):
    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    PARTIAL = "partial"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"

    def beats(self, other: "Outcome") -> bool:
        order = list(Outcome)
        return order.index(self) > order.index(other)


LOWEST_TOTAL = {
    Outcome.CRITICAL_SUCCESS: 15,
    Outcome.SUCCESS: 11,
    Outcome.PARTIAL: 9,
    Outcome.FAILURE: 6,
}
FAILURES = (Outcome.CRITICAL_FAILURE, Outcome.FAILURE)
CRITICALS = (Outcome.CRITICAL_FAILURE, Outcome.CRITICAL_SUCCESS)


class Origin(StrEnum):
    GM = "gm"
    TALENT = "talent"
    HOBBY = "hobby"
    TRADE = "trade"
    GEAR = "gear"
    HYDE = "hyde"


class Modifier(Stored, frozen=True):
    """A bonus or, among a test's edges, +1 for an advantage and -1 for a disadvantage."""

    origin: Origin
    value: int
    name: str = ""


class Terms(Stored, frozen=True):
    """All that is settled about a test before its dice are thrown."""

    trait: Trait
    score: int
    bonuses: tuple[Modifier, ...] = ()
    edges: tuple[Modifier, ...] = ()
    target: int | None = None
    versus: CharacterId | None = None
    charged: bool = False
    vision: bool = False
    label: str = ""
    criticals_stand: bool = False

    @property
    def edge(self) -> int:
        """Advantages never stack, and any advantage cancels any disadvantage."""
        return sum({edge.value for edge in self.edges})

    @property
    def dice_due(self) -> int:
        return KEPT + abs(self.edge)

    def kept(self, dice: Sequence[int]) -> tuple[int, ...]:
        ordered = tuple(sorted(dice))
        return ordered[:KEPT] if self.edge < 0 else ordered[-KEPT:]

    def total(self, dice: Sequence[int]) -> int:
        return sum(self.kept(dice)) + self.score + sum(bonus.value for bonus in self.bonuses)

    def outcome(self, dice: Sequence[int]) -> Outcome:
        """The target decides between hit and miss; the table gives the degree."""
        total = self.total(dice)
        degree = next(
            (outcome for outcome, lowest in LOWEST_TOTAL.items() if total >= lowest),
            Outcome.CRITICAL_FAILURE,
        )
        if self.target is None or (self.criticals_stand and degree in CRITICALS):
            return degree
        if total >= self.target:
            return Outcome.PARTIAL if degree in FAILURES else degree
        return degree if degree in FAILURES else Outcome.FAILURE
