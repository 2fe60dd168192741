"""The table of a Hyde 1888 campaign, and its house rules."""

from typing import ClassVar, Self

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal
from greffe.domain.basics.stored import Stored
from greffe.domain.character import Character, CharacterId
from greffe.domain.decision import Decision, HouseRule
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.resolution import Terms
from greffe.domain.hyde.sheet import HydeSheet
from greffe.domain.table import Table

GAUGE_START = 2
GAUGE_TOP = 8
ACTS_PER_TRANSFORMATION = 3

_YES_OR_NO = (True, False)
CRITICAL_FAILURE_RAISES = HouseRule("critical-failure-raises", True, _YES_OR_NO)
PARTIAL_RAISES = HouseRule("partial-raises", False, _YES_OR_NO)
RISES_STACK = HouseRule("rises-stack", False, _YES_OR_NO)
CONTAGION_CHAINS = HouseRule("contagion-chains", True, _YES_OR_NO)
CRITICALS_STAND = HouseRule("criticals-stand", False, _YES_OR_NO)
GAUGE_AFTER_HYDE = HouseRule("gauge-after-hyde", GAUGE_START, range(GAUGE_TOP))


class Transformation(Stored, frozen=True):
    """`last_scene` is the last one that the form lasts through; `acts` counts those written."""

    scene: int
    last_scene: int
    acts: int = 0


class HiddenAct(Stored, frozen=True):
    """The `place`-th act of the transformation that happened in `scene`."""

    entry: int
    place: int
    scene: int


class LatestTest(Stored, frozen=True):
    """All that a Joker needs. `rise` is what it added to the gauge, until a change uses that up."""

    entry: int
    terms: Terms
    dice: tuple[int, ...]
    rise: int = 0


class HydeCharacter(Character[HydeSheet], frozen=True):
    gauge: int = GAUGE_START
    is_hyde: bool = False
    transformation: Transformation | None = None
    hidden_acts: tuple[HiddenAct, ...] = ()
    revealed_acts: tuple[str, ...] = ()
    visible_gear: tuple[str, ...] = ()

    @property
    def acts_to_write(self) -> int:
        return ACTS_PER_TRANSFORMATION - self.transformation.acts if self.transformation else 0

    @property
    def seals(self) -> tuple[int, ...]:
        return tuple(act.entry for act in self.hidden_acts)

    def with_sheet(self, sheet: HydeSheet) -> Self:
        visible = tuple(name for name in self.visible_gear if name in sheet.gear)
        return replace(self, sheet=sheet, visible_gear=visible)


class HydeTable(Table[HydeCharacter], frozen=True):
    """`tests` holds each character's latest in this scene, and `jokers` the entry of theirs."""

    game: ClassVar[str] = "hyde"

    tests: dict[CharacterId, LatestTest] = {}
    jokers: dict[CharacterId, int] = {}
    shared_humanity: tuple[CharacterId, ...] = ()
    transformations: int = 0
    vision_spent: bool = False

    def newcomer(self, who: CharacterId, sheet: HydeSheet) -> HydeCharacter:
        return HydeCharacter(who, sheet)

    def next_scene(self) -> Self:
        return replace(self, tests={}, jokers={}, shared_humanity=())

    def next_session(self) -> Self:
        return replace(self, transformations=0)

    def next_scenario(self) -> Self:
        return replace(self, vision_spent=False)

    def with_test(self, who: CharacterId, test: LatestTest) -> Self:
        return replace(self, tests={**self.tests, who: test})

    def contender(self, who: CharacterId, field: str = "who") -> HydeCharacter:
        """A character who has numbers to roll with, or against."""
        if (character := self.character(who, field)).sheet.walk_on:
            raise Refusal(HydeWhy.WALK_ON, name=character.name, field=field)
        return character

    def human(self, who: CharacterId) -> HydeCharacter:
        if (character := self.player(who)).is_hyde:
            raise Refusal(HydeWhy.IS_HYDE, name=character.name, field="who")
        return character


HydeDecision = Decision[HydeTable]
