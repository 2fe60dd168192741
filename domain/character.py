"""A character: the sheet that the GM wrote, what of it is sealed, and what play has changed.

Each game extends `Sheet` and `Character` with its own fields.
"""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec.structs import replace

from greffe.domain.basics.stored import Stored
from greffe.domain.basics.values import Value, values_of, with_values

CharacterId = str


class Side(StrEnum):
    PARTY = "party"
    ALLY = "ally"
    FOE = "foe"


class Sheet(Stored, frozen=True):
    """What the GM writes down about a character. Play never changes it.

    These fields are public. An adversary's others are sealed, and so are the properties that are
    `derived` from them, which the rules may then read without opening their parts.
    """

    derived: ClassVar[tuple[str, ...]] = ()

    name: str
    player: str = ""
    npc: bool = False
    about: str = ""
    side: Side | None = None
    portrait: str = ""

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)

    @property
    def face(self) -> Self:
        """The sheet with its public fields alone."""
        public = {field: getattr(self, field) for field in Sheet.__struct_fields__}
        return replace(self.blank(self.name), **public)

    @property
    def values(self) -> list[Value]:
        own = self.__struct_fields__[len(Sheet.__struct_fields__) :]
        return list(values_of(self, (*own, *self.derived)))


S = TypeVar("S", bound=Sheet)


class Seals(Stored, frozen=True):
    """A seal for each `fixed` field that is not in the clear, and for each such item of a list."""

    fixed: dict[str, str]
    items: tuple[str, ...] = ()

    @property
    def all(self) -> tuple[str, ...]:
        return (*self.fixed.values(), *self.items)


class Sealing(Stored, frozen=True):
    """A sheet's seals as of `entry`. `since` has each, with the entry that fixed its value.

    They are `lifted` on the GM's own view of the table, where the sheet is whole.
    """

    entry: int
    fixed: dict[str, str]
    since: dict[str, int]
    opened: dict[str, Value] = {}
    lifted: bool = False

    @property
    def closed(self) -> list[str]:
        return [seal for seal in self.since if seal not in self.opened]


class Unit(StrEnum):
    ROUNDS = "rounds"
    SCENES = "scenes"


class Duration(Stored, frozen=True):
    """So many of its bearer's turns, or so many scenes with the current one."""

    count: int
    unit: Unit


class Countdown(Stored, frozen=True):
    """What is `left` of a mark. One put on between sessions waits for its `first_scene`."""

    mark: str
    left: Duration
    first_scene: int


class Character(Stored, Generic[S], frozen=True):
    """A sheet, and what play has done to its bearer. `countdowns` go by their mark's entry.

    Where it has a `sealing`, the sheet is blank but for what has been opened.
    """

    id: CharacterId
    sheet: S
    marks: tuple[str, ...] = ()
    retired: bool = False
    countdowns: dict[int, Countdown] = {}
    counters: dict[str, int] = {}
    sealing: Sealing | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_player(self) -> bool:
        return not self.sheet.npc

    @property
    def side(self) -> Side | None:
        """None for an adversary from before version 3, whose sheet does not say."""
        return Side.PARTY if self.is_player else self.sheet.side

    @property
    def seals(self) -> tuple[int, ...]:
        """The entries whose closed seals concern this character, who is kept in mind until then."""
        return ()

    def with_sheet(self, sheet: S) -> Self:
        return replace(self, sheet=sheet)

    @property
    def is_sealed(self) -> bool:
        """Whether players have yet to learn some of the sheet."""
        return self.sealing is not None and len(self.sealing.opened) < len(self.sealing.since)

    @property
    def hides(self) -> bool:
        """Whether this very view of the sheet has blanks."""
        return self.sealing is not None and self.is_sealed and not self.sealing.lifted

    def knows(self, field: str) -> bool:
        sealing = self.sealing
        if sealing is None or sealing.lifted or field not in sealing.fixed:
            return True
        return sealing.fixed[field] in sealing.opened

    def known(self, field: str) -> Any:
        """A fixed or derived field of the sheet, or None while it is sealed."""
        if not self.knows(field):
            return None
        if self.sealing and self.hides and field in self.sheet.derived:
            return self.sealing.opened[self.sealing.fixed[field]].held
        return getattr(self.sheet, field)

    def sealed(self, clear: S, seals: Seals, entry: int) -> Self:
        """With these seals in place of its own. Those that stay are as open as they were."""
        was = self.sealing or Sealing(entry, {}, {})
        since = {seal: was.since.get(seal, entry) for seal in seals.all}
        opened = {seal: value for seal, value in was.opened.items() if seal in since}
        sealing = Sealing(entry, seals.fixed, since, opened)
        return self.showing(with_values(clear, opened.values()), sealing)

    def opening(self, seal: str, value: Value) -> Self:
        if self.sealing is None:
            raise LookupError(seal)
        sealing = replace(self.sealing, opened=self.sealing.opened | {seal: value})
        return self.showing(with_values(self.sheet, [value]), sealing)

    def lifted(self, values: Iterable[Value]) -> Self:
        """As the GM sees it, given all that its seals cover."""
        assert self.sealing, "only a sealed sheet is lifted"
        return self._with_sealed(values, replace(self.sealing, lifted=True))

    def closing(self, seals: Collection[str]) -> Self:
        """As if these seals had never been opened."""
        sealing = self.sealing
        if sealing is None or sealing.lifted or sealing.opened.keys().isdisjoint(seals):
            return self
        opened = {seal: value for seal, value in sealing.opened.items() if seal not in seals}
        return self._with_sealed(opened.values(), replace(sealing, opened=opened))

    def _with_sealed(self, values: Iterable[Value], sealing: Sealing) -> Self:
        """With these values in place of those that were opened."""
        opened = set(self.sealing.opened.values()) if self.sealing else set()
        clear = (value for value in self.sheet.values if value not in opened)
        return self.showing(with_values(self.sheet.face, [*clear, *values]), sealing)

    def showing(self, sheet: S, sealing: Sealing) -> Self:
        """With more or less of its sheet in view."""
        return replace(self, sheet=sheet, sealing=sealing)


AnyCharacter = Character[Any]
