"""Scenes and who is in them; chapters and scenarios."""

from msgspec.structs import replace

from greffe.domain.basics.limits import check_name
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable, CharacterId, Scene


class SceneStarted(Event, frozen=True, tag="scene.started"):
    title: str
    cast: tuple[CharacterId, ...]
    whole_table: bool = True

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        scene = Scene(table.scene.number + 1, self.title, (), self.whole_table, entry)
        return _joined(replace(table.next_scene(), scene=scene), self.cast)


class Entered(Event, frozen=True, tag="scene.entered"):
    who: CharacterId

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return _joined(table, (self.who,))


class Left(Event, frozen=True, tag="scene.left"):
    who: CharacterId

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        cast = tuple(who for who in table.scene.cast if who != self.who)
        return replace(table, scene=replace(table.scene, cast=cast))


class ChapterEnded(Event, frozen=True, tag="chapter.ended"):
    title: str = ""


class ScenarioStarted(Event, frozen=True, tag="scenario.started"):
    title: str

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table.next_scenario(), scenario=self.title, scenario_entry=entry)


def _joined(table: AnyTable, group: tuple[CharacterId, ...]) -> AnyTable:
    """A player character who joins a scene is at the session, even if they came late."""
    late = [who for who in group if who not in table.present and table.characters[who].is_player]
    scene = replace(table.scene, cast=table.scene.cast + group)
    return replace(table, scene=scene, present=(*table.present, *late))


class StartScene(Command, frozen=True, tag="scene"):
    title: str
    cast: tuple[CharacterId, ...] = ()

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        check_name(self.title)
        whole_table = not any(c.is_player for c in decision.table.each_once(self.cast))
        cast = decision.table.present + self.cast if whole_table else self.cast
        decision.game.close_scene(decision)
        decision.record(SceneStarted(self.title, cast, whole_table))


class Enter(Command, frozen=True, tag="enter"):
    who: CharacterId

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        character = decision.table.character(self.who)
        if self.who in decision.table.scene.cast:
            raise Refusal(Why.ALREADY_IN_SCENE, name=character.name)
        bring_in(decision, self.who)


class Leave(Command, frozen=True, tag="leave"):
    who: CharacterId

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        character = decision.table.character(self.who)
        if self.who not in decision.table.scene.cast:
            raise Refusal(Why.NOT_IN_SCENE, name=character.name)
        show_out(decision, self.who)


class EndChapter(Command, frozen=True, tag="chapter.end"):
    title: str = ""

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        check_name(self.title, optional=True)
        decision.record(ChapterEnded(self.title))
        decision.game.close_chapter(decision)


class StartScenario(Command, frozen=True, tag="scenario"):
    title: str

    def decide(self, decision: AnyDecision) -> None:
        check_name(self.title)
        decision.record(ScenarioStarted(self.title))


def bring_in(decision: AnyDecision, who: CharacterId) -> None:
    if who not in decision.table.scene.cast:
        decision.record(Entered(who))


def show_out(decision: AnyDecision, who: CharacterId) -> None:
    if who in decision.table.scene.cast:
        decision.game.see_out(decision, who)
        decision.record(Left(who))
