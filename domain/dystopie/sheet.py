"""A Dystopie sheet. The rulebook lists no characteristics or skills: each sheet has its own."""

from collections.abc import Callable
from enum import StrEnum
from typing import ClassVar

from greffe.domain.basics.limits import check_name, check_range
from greffe.domain.basics.names import check_names
from greffe.domain.basics.notices import Notice
from greffe.domain.basics.stored import Stored
from greffe.domain.basics.values import Indivisible
from greffe.domain.character import Sheet
from greffe.domain.dystopie.notices import DystopieNoun, DystopieWhy

CHARACTERISTIC_SCORES = (1, 5)
SKILL_SCORES = (2, 9)
MOST_DAMAGE = 999


class Reserve(StrEnum):
    SPIRITUS = "spiritus"
    CORPUS = "corpus"
    ENERGIE = "energie"

    @property
    def field(self) -> str:
        """Its maximum, among a sheet's values."""
        return f"maximum.{self}"


class Nature(StrEnum):
    HUMAN = "human"
    EVEILLE = "eveille"
    TRANSFIGURE = "transfigure"


class WeaponKind(StrEnum):
    MELEE = "melee"
    SHOOTING = "shooting"


class Points(Stored, frozen=True):
    """A number of SEC points of each reserve."""

    spiritus: int = 0
    corpus: int = 0
    energie: int = 0

    @classmethod
    def each(cls, amount: Callable[[Reserve], int]) -> "Points":
        return cls(*map(amount, Reserve))

    def of(self, reserve: Reserve) -> int:
        amount: int = getattr(self, reserve)
        return amount

    def plus(self, other: "Points", sign: int = 1) -> "Points":
        return Points.each(lambda reserve: self.of(reserve) + sign * other.of(reserve))

    @property
    def total(self) -> int:
        return self.spiritus + self.corpus + self.energie

    @property
    def named(self) -> dict[Reserve, int]:
        """The reserves that are not at zero."""
        return {reserve: amount for reserve in Reserve if (amount := self.of(reserve))}

    def check(self, field: str = "points") -> None:
        for reserve, amount in self.named.items():
            check_range(reserve, amount, 0, field=f"{field}.{reserve}")


NO_POINTS = Points()


class UsualTest(Indivisible, frozen=True):
    """What a character rolls for a weapon, or to defend, unless something else is said."""

    characteristic: str
    skill: str = ""


class DystopieSheet(Sheet, frozen=True, kw_only=True):
    derived: ClassVar[tuple[str, ...]] = ("can_use_energie",)

    physical: dict[str, int] = {}
    mental: dict[str, int] = {}
    skills: dict[str, int] = {}
    velocity: int = 0
    maximum: Points = NO_POINTS
    nature: Nature = Nature.HUMAN
    implants: tuple[str, ...] = ()
    weapons: dict[str, int] = {}
    armour: int = 0
    health: int | None = None
    gear: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    weapon_kinds: dict[str, WeaponKind] = {}
    weapon_tests: dict[str, UsualTest] = {}
    defence: UsualTest | None = None

    @property
    def characteristics(self) -> dict[str, int]:
        return self.physical | self.mental

    @property
    def items(self) -> list[str]:
        """All that has a name on the sheet."""
        return [
            *self.characteristics,
            *self.skills,
            *self.weapons,
            *self.implants,
            *self.gear,
            *self.powers,
        ]

    @property
    def usual_tests(self) -> list[UsualTest]:
        return [*self.weapon_tests.values(), *filter(None, [self.defence])]

    def allows(self, test: UsualTest) -> bool:
        return test.characteristic in self.characteristics and test.skill in ("", *self.skills)

    @property
    def can_use_energie(self) -> bool:
        return self.nature is not Nature.HUMAN or bool(self.implants)


def review(sheet: DystopieSheet) -> list[Notice]:
    """The warnings name no adversary, who may still be behind the screen."""
    for field in ("physical", "skills", "implants", "weapons", "gear", "powers", "weapon_kinds"):
        check_names(getattr(sheet, field), field=field)
    check_names([*sheet.physical, *sheet.mental], field="mental")
    for field, scores in ("physical", sheet.physical), ("mental", sheet.mental):
        for name, score in scores.items():
            check_range(name, score, *CHARACTERISTIC_SCORES, field=field)
    for name, score in sheet.skills.items():
        check_range(name, score, *SKILL_SCORES, field="skills")
    for name, damage in sheet.weapons.items():
        check_range(name, damage, 0, field="weapons")
    check_range(DystopieNoun.VELOCITY, sheet.velocity, 0, field="velocity")
    check_range(DystopieNoun.ARMOUR, sheet.armour, 0, field="armour")
    if sheet.health is not None:
        check_range(DystopieNoun.HEALTH, sheet.health, 1, MOST_DAMAGE, field="health")
    sheet.maximum.check("maximum")
    check_names(sheet.weapon_tests, field="weapon_tests")
    for test in sheet.usual_tests:
        field = "defence" if test is sheet.defence else "weapon_tests"
        check_name(test.characteristic, field=field)
        check_name(test.skill, optional=True, field=field)
    warnings = []
    if sheet.maximum.energie and not sheet.can_use_energie:
        warnings.append(Notice(DystopieWhy.ENERGIE_UNUSABLE))
    # No refusal: a sealed sheet is reviewed while it is opened, value by value.
    if not all(map(sheet.allows, sheet.usual_tests)):
        warnings.append(Notice(DystopieWhy.TEST_OFF_SHEET))
    return warnings
