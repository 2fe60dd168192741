"""The table: the state of a campaign, as far as the players may know it.

Each game extends `Table` with its own fields.
"""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec.structs import replace

from greffe.domain.basics import names
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.basics.stored import Stored
from greffe.domain.character import Character, CharacterId

RuleValue = bool | int | str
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
