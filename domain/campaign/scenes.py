"""Scenes and who is in them; chapters and scenarios."""

from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics.limits import check_name
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign import marks
from greffe.domain.character import CharacterId
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable, Scene


class SceneShown(Event, frozen=True):
    """Play turns to a scene."""

    title: str
    cast: tuple[CharacterId, ...]
    whole_table: bool = True

    @property
    def is_new(self) -> bool:
        return True


class SceneStarted(SceneShown, frozen=True, tag="scene.started"):
    """It takes the place of every open scene."""

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        scene = Scene(table.scene.number + 1, self.title, (), self.whole_table, entry)
        return joined(replace(table.next_scene(), scene=scene, beside=(), calls={}), self.cast)


class Entered(Event, frozen=True, tag="scene.entered"):
    who: CharacterId

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return joined(table, (self.who,))


class Left(Event, frozen=True, tag="scene.left"):
    who: CharacterId

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return table.off_stage([self.who])


class Excused(Event, frozen=True, tag="session.excused"):
    """A player character is absent from the rest of the session."""

    who: CharacterId

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table, present=tuple(who for who in table.present if who != self.who))


class ChapterEnded(Event, frozen=True, tag="chapter.ended"):
    title: str = ""


class ScenarioStarted(Event, frozen=True, tag="scenario.started"):
    title: str

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table.next_scenario(), scenario=self.title, scenario_entry=entry)


def joined(table: AnyTable, group: tuple[CharacterId, ...]) -> AnyTable:
    """A player character who joins a scene is at the session, even if they came late."""
    late = [who for who in group if who not in table.present and table.characters[who].is_player]
    table = table.off_stage(group)
    scene = replace(table.scene, cast=table.scene.cast + group)
    return replace(table, scene=scene, present=(*table.present, *late))


class StartScene(Command, frozen=True, tag="scene"):
    title: str
    cast: tuple[CharacterId, ...] = ()

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        check_name(self.title, field="title")
        whole_table = not any(c.is_player for c in decision.table.each_once(self.cast, "cast"))
        cast = decision.table.present + self.cast if whole_table else self.cast
        decision.game.close_scene(decision)
        marks.close_scene(decision)
        decision.record(SceneStarted(self.title, cast, whole_table))


class Enter(Command, frozen=True, tag="enter"):
    """Of several, those who are already there are passed over."""

    who: CharacterId
    also: tuple[CharacterId, ...] = ()

    def decide(self, decision: AnyDecision) -> None:
        table: AnyTable = decision.table
        table.require_session()
        group = table.each_once((table.character(self.who).id, *self.also), "also")
        if all(character.id in table.scene.cast for character in group):
            raise Refusal(Why.ALREADY_IN_SCENE, name=group[0].name, field="who")
        for character in group:
            bring_in(decision, character.id)


class Leave(Command, frozen=True, tag="leave"):
    """Each leaves whichever open scene they are in."""

    who: CharacterId
    also: tuple[CharacterId, ...] = ()

    def decide(self, decision: AnyDecision) -> None:
        table: AnyTable = decision.table
        table.require_session()
        group = table.each_once((table.character(self.who).id, *self.also), "also")
        if not any(table.scene_of(character.id) for character in group):
            raise Refusal(Why.NOT_IN_SCENE, name=group[0].name, field="who")
        for character in group:
            show_out(decision, character.id)


class Excuse(Command, frozen=True, tag="absent"):
    since: ClassVar[int] = 2

    who: CharacterId

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        character = decision.table.player(self.who)
        if self.who not in decision.table.present:
            raise Refusal(Why.ALREADY_ABSENT, name=character.name, field="who")
        show_out(decision, self.who)
        decision.record(Excused(self.who))


class EndChapter(Command, frozen=True, tag="chapter.end"):
    title: str = ""

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        check_name(self.title, optional=True, field="title")
        decision.record(ChapterEnded(self.title))
        decision.game.close_chapter(decision)


class StartScenario(Command, frozen=True, tag="scenario"):
    title: str

    def decide(self, decision: AnyDecision) -> None:
        check_name(self.title, field="title")
        decision.record(ScenarioStarted(self.title))


def bring_in(decision: AnyDecision, who: CharacterId) -> None:
    if who not in decision.table.scene.cast:
        decision.record(Entered(who))


def take_part(decision: AnyDecision, who: CharacterId) -> None:
    """Whoever acts is on stage. One of a split party stays in their own scene."""
    if not decision.table.scene_of(who):
        decision.record(Entered(who))


def show_out(decision: AnyDecision, who: CharacterId) -> None:
    if decision.table.scene_of(who):
        decision.game.see_out(decision, who)
        decision.record(Left(who))
