"""The table of a Dystopie campaign, and its house rules."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import ClassVar, Self, TypeVar

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal
from greffe.domain.basics.stored import Stored
from greffe.domain.character import Character, CharacterId, Sealing
from greffe.domain.decision import Decision, HouseRule
from greffe.domain.dystopie.notices import DystopieWhy
from greffe.domain.dystopie.sheet import NO_POINTS, DystopieSheet, Points, Reserve, UsualTest
from greffe.domain.table import Table

V = TypeVar("V")

UNTRAINED_SKILL = HouseRule("untrained-skill", 1, range(10))
MARGIN = HouseRule("margin", "excess", ("excess", "all"))
REST_POINTS = HouseRule("rest-points", 1, range(100))
SUPERFICIAL_WOUND = HouseRule("superficial-wound", 2, range(100))
WITHDRAWAL_DICE = HouseRule("withdrawal-dice", 1, range(10))
SKIP_FALLEN = HouseRule("skip-fallen", False, (True, False))


class ManoeuvreKind(StrEnum):
    MELEE = "melee"
    SHOOTING = "shooting"
    MOVEMENT = "movement"


class PowerKind(StrEnum):
    PSYCONSCIENCE = "psyconscience"
    MUTATION = "mutation"
    CYBER = "cyber"


class Manoeuvre(Stored, frozen=True):
    kind: ManoeuvreKind
    extra: int = 0
    damage: int = 0


class Power(Stored, frozen=True):
    kind: PowerKind
    cost: int
    extra: int = 0
    damage: int = 0


class Drug(Stored, frozen=True):
    extra: int
    recovery: int
    scenes: int
    addiction: int


class Habit(Stored, frozen=True):
    """A character's history with one drug. The latest dose lasts through `last_scene`."""

    doses: int = 0
    last_scene: int = -1
    addicted: bool = False


class Wound(Stored, frozen=True):
    damage: int
    ignored: bool = False


class DystopieCharacter(Character[DystopieSheet], frozen=True):
    """`open_attacks` has the entries of the hits that they may still defend against."""

    points: Points = NO_POINTS
    wounds: tuple[Wound, ...] = ()
    habits: dict[str, Habit] = {}
    open_attacks: tuple[int, ...] = ()
    last_defence: UsualTest | None = None

    @property
    def damage(self) -> int:
        return sum(wound.damage for wound in self.wounds if not wound.ignored)

    @property
    def is_overcome(self) -> bool:
        """Whether the damage has reached the health, though a defence may yet change that."""
        return self.sheet.health is not None and self.damage >= self.sheet.health

    @property
    def is_down(self) -> bool:
        return self.is_overcome and not self.open_attacks

    @property
    def usual_defence(self) -> UsualTest | None:
        """The sheet's, or else the last one used, if it can still be rolled."""
        tests = (self.sheet.defence, self.last_defence)
        return next((test for test in tests if test and self.sheet.allows(test)), None)

    @property
    def addictions(self) -> list[str]:
        return [drug for drug, habit in self.habits.items() if habit.addicted]

    def with_sheet(self, sheet: DystopieSheet) -> Self:
        """A higher maximum brings its new points with it; a lower one caps what is left."""
        raised = sheet.maximum.plus(self.sheet.maximum, -1)
        points = Points.each(
            lambda r: min(self.points.of(r) + max(raised.of(r), 0), sheet.maximum.of(r))
        )
        return replace(self, sheet=sheet, points=points)

    def showing(self, sheet: DystopieSheet, sealing: Sealing) -> Self:
        """What was spent stays spent. A sealed reserve is blank, so that counts below zero."""
        shown = replace(self, sheet=sheet, sealing=sealing)
        left = self.points.plus(sheet.maximum).plus(self.sheet.maximum, -1)

        def points(reserve: Reserve) -> int:
            return max(left.of(reserve), 0) if shown.knows(reserve.field) else left.of(reserve)

        return replace(shown, points=Points.each(points))


class Fighter(Stored, frozen=True):
    who: CharacterId
    initiative: int
    velocity: int

    @property
    def speed(self) -> tuple[int, int]:
        return self.initiative, self.velocity


class Actions(Stored, frozen=True):
    """The actions that a fighter has left this round."""

    simple: int = 1
    complex: int = 1


_FRESH = Actions()


class Fight(Stored, frozen=True):
    """`borne` has the entries of the timed marks that the turn's fighter began it with."""

    order: tuple[Fighter, ...]
    turn: CharacterId
    round: int = 1
    actions: dict[CharacterId, Actions] = {}
    borne: tuple[int, ...] = ()

    @property
    def fighters(self) -> list[CharacterId]:
        return [fighter.who for fighter in self.order]

    def left_to(self, who: CharacterId) -> Actions:
        return self.actions.get(who, _FRESH)


class DystopieTable(Table[DystopieCharacter], frozen=True):
    """`guards` holds the successes of each defence that no attack has met yet."""

    game: ClassVar[str] = "dystopie"

    fight: Fight | None = None
    guards: dict[CharacterId, int] = {}
    manoeuvres: dict[str, Manoeuvre] = {}
    powers: dict[str, Power] = {}
    drugs: dict[str, Drug] = {}

    def newcomer(self, who: CharacterId, sheet: DystopieSheet) -> DystopieCharacter:
        return DystopieCharacter(who, sheet, points=sheet.maximum)

    def next_scene(self) -> Self:
        return replace(self, guards={})

    def running_fight(self) -> Fight:
        if self.fight is None:
            raise Refusal(DystopieWhy.NO_FIGHT)
        return self.fight

    def open_attack(self, who: CharacterId) -> int | None:
        """The entry of the latest attack that this character may still defend against."""
        attacks = self.characters[who].open_attacks
        return attacks[-1] if attacks else None

    def without_choice(self, group: Iterable[CharacterId]) -> Self:
        """The table once these characters can no longer defend against a hit."""
        table = self
        for who in group:
            if table.characters[who].open_attacks:
                table = table.changing(who, open_attacks=())
        return table

    def under(self, character: DystopieCharacter) -> dict[str, Drug]:
        """The drugs that work on a character now."""
        now = self.scene.number
        return {
            name: self.drugs[name]
            for name, habit in character.habits.items()
            if habit.last_scene >= now
        }


DystopieDecision = Decision[DystopieTable]


def defined(catalogue: Mapping[str, V], name: str, field: str) -> V:
    if name not in catalogue:
        raise Refusal(DystopieWhy.NOT_DEFINED, item=name, field=field)
    return catalogue[name]


def listed(character: DystopieCharacter, scores: Mapping[str, int], name: str, field: str) -> int:
    if name not in scores:
        raise Refusal(DystopieWhy.NOT_ON_SHEET, name=character.name, item=name, field=field)
    return scores[name]
