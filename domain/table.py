"""The table: the state of a campaign, as far as the players may know it.

Each game extends `Sheet`, `Character` and `Table` with its own fields.
"""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec.structs import replace

from greffe.domain.basics import names
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.basics.stored import Stored
from greffe.domain.basics.values import Value, values_of, with_values

CharacterId = str
RuleValue = bool | int | str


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


C = TypeVar("C", bound=Character[Any])


class Scene(Stored, frozen=True):
    """Scenes that are open side by side share a `number`, and each has its `place`, from 0."""

    number: int = 0
    title: str = ""
    cast: tuple[CharacterId, ...] = ()
    whole_table: bool = True
    entry: int = 0
    place: int = 0

    def without(self, group: Collection[CharacterId]) -> Self:
        return replace(self, cast=tuple(who for who in self.cast if who not in group))


class Table(Stored, Generic[C], frozen=True):
    """`former_names` holds, folded, each name that left with its bearer or was changed.

    `scene` is the one being played, and `beside` holds the others that are open.
    `calls` gives the entry of the call that waits for each character.
    A table is `unsure` while it rests on an entry that a players' log withholds.
    """

    game: ClassVar[str]

    campaign: str = ""
    name: str = ""
    unsure: bool = False
    session: int = 0
    session_entry: int = 0
    scenario_entry: int = 0
    session_title: str = ""
    in_session: bool = False
    present: tuple[CharacterId, ...] = ()
    scene: Scene = Scene()
    beside: tuple[Scene, ...] = ()
    scenario: str = ""
    rules: dict[str, RuleValue] = {}
    characters: dict[CharacterId, C] = {}
    former_names: dict[str, CharacterId] = {}
    calls: dict[CharacterId, int] = {}

    def newcomer(self, who: CharacterId, sheet: Any) -> C:
        """A character as they first come to the table."""
        raise NotImplementedError

    def next_scene(self) -> Self:
        """The table without whatever lasts for one scene."""
        return self

    def next_session(self) -> Self:
        """The table without whatever lasts for one session."""
        return self

    def next_scenario(self) -> Self:
        """The table without whatever lasts for one scenario."""
        return self

    def with_character(self, character: C) -> Self:
        return replace(self, characters={**self.characters, character.id: character})

    def remembering(self, bearers: Sequence[C]) -> Self:
        former = {names.fold(character.name): character.id for character in bearers}
        return replace(self, former_names=self.former_names | former) if former else self

    def changing(self, who: CharacterId, **changes: object) -> Self:
        return self.with_character(replace(self.characters[who], **changes))

    @property
    def current_session(self) -> int:
        """The session that an entry belongs to: the latest, or else the first."""
        return max(self.session, 1)

    @property
    def active(self) -> list[C]:
        return [character for character in self.characters.values() if not character.retired]

    @property
    def players(self) -> list[C]:
        return [character for character in self.active if character.is_player]

    @property
    def players_in_scene(self) -> list[C]:
        return self.players_in(self.scene)

    def players_in(self, scene: Scene) -> list[C]:
        return [character for character in self.players if character.id in scene.cast]

    @property
    def scenes(self) -> list[Scene]:
        """Every open scene, in the order in which they were opened."""
        return sorted((self.scene, *self.beside), key=lambda scene: scene.place)

    def scene_of(self, who: CharacterId) -> Scene | None:
        return next((scene for scene in (self.scene, *self.beside) if who in scene.cast), None)

    def off_stage(self, group: Collection[CharacterId]) -> Self:
        """The table with these characters in no scene."""
        beside = tuple(scene.without(group) for scene in self.beside)
        return replace(self, scene=self.scene.without(group), beside=beside)

    def named(self, typed: str) -> C:
        """The character that a typed name stands for. Of those it fits as well, the active one."""
        groups = (self.active, self.characters.values())
        choices = max(
            ([(character.name, character.id) for character in group] for group in groups),
            key=lambda group: names.fit(typed, (name for name, _who in group)),
        )
        character = self.characters[names.match(typed, choices, Noun.CHARACTER)]
        if self.once_named(typed, names.closeness(typed, character.name)) - {character.id}:
            raise Refusal(Why.FORMER_NAME, typed=typed, other=character.name)
        return character

    def once_named(self, typed: str, better_than: int = 0) -> set[CharacterId]:
        """Those who used to have this name, or this word in their name."""
        wanted = names.fold(typed)
        if better_than < names.WHOLE_NAME and wanted in self.former_names:
            return {self.former_names[wanted]}
        if better_than < names.WHOLE_WORDS:
            return {who for name, who in self.former_names.items() if f" {wanted} " in f" {name} "}
        return set()

    def character(self, who: CharacterId, field: str = "who") -> C:
        """A character who can still act. `field` is where the action names them."""
        if who not in self.characters:
            raise Refusal(Why.NO_SUCH_CHARACTER, field=field)
        if (character := self.characters[who]).retired:
            raise Refusal(Why.RETIRED, name=character.name, field=field)
        return character

    def player(self, who: CharacterId, field: str = "who") -> C:
        if not (character := self.character(who, field)).is_player:
            raise Refusal(Why.ADVERSARY, name=character.name, field=field)
        return character

    def each_once(self, group: Sequence[CharacterId], field: str = "") -> list[C]:
        found: dict[CharacterId, C] = {}
        for who in group:
            if who in found:
                raise Refusal(Why.NAMED_TWICE, name=found[who].name, field=field)
            found[who] = self.character(who, field)
        return list(found.values())

    def require_session(self) -> None:
        if not self.in_session:
            raise Refusal(Why.NO_SESSION)


AnyTable = Table[Any]
AnyCharacter = Character[Any]
