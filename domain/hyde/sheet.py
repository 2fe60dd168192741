"""A Hyde 1888 sheet, and the four ready-made ones."""

from collections.abc import Mapping
from enum import StrEnum
from math import ceil
from typing import ClassVar, Self

from greffe.domain.basics import limits
from greffe.domain.basics.names import check_names
from greffe.domain.basics.notices import Notice, Refusal
from greffe.domain.basics.stored import Stored
from greffe.domain.character import Sheet
from greffe.domain.hyde.notices import HydeWhy


class Trait(StrEnum):
    MENTAL = "mental"
    PHYSIQUE = "physique"
    SOCIAL = "social"


class Trigger(StrEnum):
    HAINE = "haine"
    AMOUR = "amour"
    RIRE = "rire"
    PEUR = "peur"
    HONTE = "honte"


class Rank(StrEnum):
    SBIRE = "sbire"
    GUERRIER = "guerrier"
    CHAMPION = "champion"
    BOSS = "boss"


RANKS = {
    Rank.SBIRE: range(6, 9),
    Rank.GUERRIER: range(9, 12),
    Rank.CHAMPION: range(12, 17),
    Rank.BOSS: range(17, 31),
}


class Gear(Stored, frozen=True):
    """`while_visible` changes the tests of a trait whenever the item shows."""

    defence: int = 0
    while_visible: dict[Trait, int] = {}


class HydeSheet(Sheet, frozen=True, kw_only=True):
    """A `walk_on` is an adversary with no numbers yet. Its traits are stored as 0."""

    derived: ClassVar[tuple[str, ...]] = ("defence",)

    mental: int
    physique: int
    social: int
    trigger: Trigger | None = None
    gear: dict[str, Gear] = {}
    talents: dict[str, int] = {}
    hobbies: dict[str, int] = {}
    trade: str = ""
    recurring: bool = False
    walk_on: bool = False

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name, mental=0, physique=0, social=0)

    def score(self, trait: Trait) -> int:
        score: int = getattr(self, trait)
        return score

    @property
    def stature(self) -> int:
        return self.mental + self.physique + self.social

    @property
    def defence(self) -> int:
        return self.stature + sum(item.defence for item in self.gear.values())

    @property
    def rank(self) -> Rank | None:
        return next((rank for rank, sums in RANKS.items() if self.stature in sums), None)

    @property
    def assets(self) -> list[str]:
        """All that a test can be said to use."""
        return [*self.talents, *self.hobbies, *filter(None, [self.trade])]


def traits_for(rank: Rank, given: Mapping[Trait, int]) -> dict[Trait, int]:
    """Three traits of that rank: those given, and the least that it takes, spread over the rest."""
    traits = dict(given)
    missing = [trait for trait in Trait if trait not in given]
    for place, trait in enumerate(missing):
        due = max(RANKS[rank].start - sum(traits.values()), 0)
        traits[trait] = ceil(due / (len(missing) - place))
    if sum(traits.values()) not in RANKS[rank]:
        raise Refusal(HydeWhy.OUTSIDE_THE_RANK, sums=RANKS[rank])
    return traits


def review(sheet: HydeSheet) -> list[Notice]:
    """The warnings name no adversary, who may still be behind the screen."""
    for trait in Trait:
        limits.check_range(trait, sheet.score(trait), 0, field=trait.value)
    check_names(sheet.gear, field="gear")
    check_names(sheet.talents, field="talents")
    check_names([*sheet.talents, *sheet.hobbies], field="hobbies")
    check_names(sheet.assets, field="trade")
    for field, bonuses in ("talents", sheet.talents), ("hobbies", sheet.hobbies):
        for name, bonus in bonuses.items():
            limits.check_range(name, bonus, -limits.SCORE, field=field)
    for name, item in sheet.gear.items():
        for bonus in (item.defence, *item.while_visible.values()):
            limits.check_range(name, bonus, -limits.SCORE, field="gear")

    if sheet.walk_on and (sheet.stature or not sheet.npc):
        raise Refusal(HydeWhy.NOT_A_WALK_ON, field="walk_on")
    if not sheet.npc:
        if sheet.recurring:
            raise Refusal(HydeWhy.PLAYER_RECURRING, field="recurring")
        return [] if sheet.trigger else [Notice(HydeWhy.NO_TRIGGER, name=sheet.name)]
    if sheet.trigger:
        raise Refusal(HydeWhy.ADVERSARY_TRIGGER, field="trigger")
    if sheet.walk_on:
        return []
    warnings = [] if sheet.rank else [Notice(HydeWhy.NO_RANK)]
    if sheet.recurring and sheet.stature < RANKS[Rank.GUERRIER].start:
        warnings.append(Notice(HydeWhy.WEAK_RECURRING))
    return warnings


PREGENS = {
    "ada": HydeSheet(
        "Ada Quinn",
        mental=3,
        physique=2,
        social=2,
        trigger=Trigger.HAINE,
        gear={"lame de poche": Gear(0)},
    ),
    "theo": HydeSheet(
        "Theo Sutcliffe", mental=2, physique=3, social=2, gear={"tablier de cuir": Gear(1)}
    ),
    "mei": HydeSheet(
        "Mei Kowalski", mental=2, physique=2, social=3, gear={"manteau d'adulte volé": Gear(1)}
    ),
    "crispin": HydeSheet(
        "Crispin Vale",
        mental=3,
        physique=2,
        social=2,
        gear={"pèlerine de l'orphelinat": Gear(1, {Trait.MENTAL: -1})},
    ),
}
