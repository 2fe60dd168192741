"""Marks: free conditions on a sheet, some of which lapse after so many rounds or scenes."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.character import CharacterId, Countdown, Duration, Unit
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable


class Marked(Event, frozen=True, tag="character.marked"):
    who: CharacterId
    mark: str
    lasts: Duration | None = None

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        character = table.characters[self.who]
        countdowns = character.countdowns
        if self.lasts:
            first_scene = table.scene.number + (not table.in_session)
            countdowns = {**countdowns, entry: Countdown(self.mark, self.lasts, first_scene)}
        return table.changing(self.who, marks=(*character.marks, self.mark), countdowns=countdowns)


class Unmarked(Event, frozen=True, tag="character.unmarked"):
    who: CharacterId
    mark: str

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return _without(table, self.who, self.mark)


class MarkShortened(Event, frozen=True, tag="character.mark_shortened"):
    """The mark that `entry` put on has one round or scene fewer to run."""

    who: CharacterId
    entry: int

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        countdowns = table.characters[self.who].countdowns
        was = countdowns[self.entry]
        now = replace(was, left=replace(was.left, count=was.left.count - 1))
        return table.changing(self.who, countdowns={**countdowns, self.entry: now})


class MarkLapsed(Event, frozen=True, tag="character.mark_lapsed"):
    """It names the `entry` that put the mark on, and not its words, which may be struck one day."""

    who: CharacterId
    entry: int

    def mark_on(self, table: AnyTable) -> str:
        countdown: Countdown = table.characters[self.who].countdowns[self.entry]
        return countdown.mark

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return _without(table, self.who, self.mark_on(table))


def _without(table: AnyTable, who: CharacterId, mark: str) -> AnyTable:
    character = table.characters[who]
    return table.changing(
        who,
        marks=tuple(other for other in character.marks if other != mark),
        countdowns={n: other for n, other in character.countdowns.items() if other.mark != mark},
    )


class Mark(Command, frozen=True, tag="mark"):
    is_writing: ClassVar[bool] = True
    holds_names: ClassVar[bool] = True

    who: CharacterId
    mark: str
    lasts: Duration | None = None

    def decide(self, decision: AnyDecision) -> None:
        character = decision.table.character(self.who)
        limits.check_name(self.mark, field="mark")
        limits.check_count(Noun.MARK, (*character.marks, self.mark), field="mark")
        if fold(self.mark) in map(fold, character.marks):
            raise Refusal(Why.ALREADY_MARKED, name=character.name, mark=self.mark, field="mark")
        if self.lasts:
            limits.check_range(Noun.DURATION, self.lasts.count, 1, field="lasts.count")
            if self.lasts.unit is Unit.ROUNDS and not decision.game.has_rounds:
                raise Refusal(Why.NO_ROUNDS, field="lasts.unit")
        decision.record(Marked(self.who, self.mark, self.lasts))


class Unmark(Command, frozen=True, tag="unmark"):
    holds_names: ClassVar[bool] = True

    who: CharacterId
    mark: str

    def decide(self, decision: AnyDecision) -> None:
        character = decision.table.character(self.who)
        if self.mark not in character.marks:
            raise Refusal(Why.NOT_MARKED, name=character.name, mark=self.mark, field="mark")
        decision.record(Unmarked(self.who, self.mark))


def close_turn(decision: AnyDecision, bearer: CharacterId, borne: Collection[int]) -> None:
    """A turn counts for the marks that its fighter had `borne` since it began."""
    for who, entry, left in _running(decision.table, Unit.ROUNDS):
        if who == bearer and entry in borne:
            decision.record(_one_fewer(who, entry, left))


def close_round(decision: AnyDecision) -> None:
    """Before version 3, a round counted for every mark."""
    _count_down(decision, Unit.ROUNDS)


def close_fight(decision: AnyDecision) -> None:
    """Rounds are short, so what is left of them does not outlast the fight."""
    for who, entry, _left in _running(decision.table, Unit.ROUNDS):
        decision.record(MarkLapsed(who, entry))


def close_scene(decision: AnyDecision) -> None:
    close_fight(decision)
    _count_down(decision, Unit.SCENES)


def _count_down(decision: AnyDecision, unit: Unit) -> None:
    for who, entry, left in _running(decision.table, unit):
        decision.record(_one_fewer(who, entry, left))


def _one_fewer(who: CharacterId, entry: int, left: int) -> Event:
    return MarkShortened(who, entry) if left > 1 else MarkLapsed(who, entry)


def _running(table: AnyTable, unit: Unit) -> Iterator[tuple[CharacterId, int, int]]:
    """The bearer of each mark that is counted in this unit, its entry, and what it has left."""
    for character in table.active:
        for entry, countdown in character.countdowns.items():
            if countdown.left.unit is unit and countdown.first_scene <= table.scene.number:
                yield character.id, entry, countdown.left.count
