"""A split party: scenes that are open side by side, and cutting from one to another."""

from collections.abc import Callable
from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.campaign.scenes import SceneShown, joined
from greffe.domain.character import CharacterId
from greffe.domain.decision import AnyDecision
from greffe.domain.log import prose
from greffe.domain.log.entry import Command, Past
from greffe.domain.table import AnyTable, Scene


class SceneCut(SceneShown, frozen=True, tag="scene.cut"):
    """Play goes to a new scene, or `returns_to` the open one in that place. `cast` moves there."""

    returns_to: int | None = None

    @property
    def is_new(self) -> bool:
        return self.returns_to is None

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        scenes = table.scenes
        if self.returns_to is None:
            # It shares the others' number, so whatever lasts for a scene lasts through them all.
            scene = Scene(table.scene.number, self.title, (), self.whole_table, entry, len(scenes))
        else:
            scene = scenes[self.returns_to]
        beside = tuple(other for other in scenes if other is not scene)
        return joined(replace(table, scene=scene, beside=beside), self.cast)


class Cut(Command, frozen=True, tag="cut"):
    """With no title, it returns to the scene that opened the session."""

    since: ClassVar[int] = 2

    title: str
    cast: tuple[CharacterId, ...] = ()

    def repeats(self, past: Past, table: AnyTable, read: Callable[[str], str]) -> dict[str, str]:
        """So it returns to a scene by that scene's own reference, and no decision reads a title."""
        alike = (scene for scene in table.scenes if fold(read(scene.title)) == fold(self.title))
        return {self.title: scene.title} if (scene := next(alike, None)) else {}

    def rests_on(self, table: AnyTable) -> object:
        return bool(prose.owner_of(self.title) and titled(table, self.title))

    def decide(self, decision: AnyDecision) -> None:
        table: AnyTable = decision.table
        table.require_session()
        table.each_once(self.cast, "cast")
        if (scene := titled(table, self.title)) is None:
            limits.check_name(self.title, field="title")
            limits.check_count(Noun.SCENE, (*table.scenes, self.title))
            decision.record(SceneCut(self.title, self.cast or table.present, not self.cast))
            return
        newcomers = tuple(who for who in self.cast if who not in scene.cast)
        if scene is table.scene and not newcomers:
            raise Refusal(Why.SCENE_IS_ON)
        decision.record(SceneCut(self.title, newcomers, returns_to=scene.place))


def opens_a_namesake(before: AnyTable, after: AnyTable) -> bool:
    """Of tables that have their words: whether a cut opened a scene that was open already."""
    return len(after.scenes) > len(before.scenes) and bool(titled(before, after.scene.title))


def titled(table: AnyTable, title: str) -> Scene | None:
    """The open scene that has this title."""
    return next((scene for scene in table.scenes if fold(scene.title) == fold(title)), None)
