"""Doses, addiction and weaning."""

from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal
from greffe.domain.character import CharacterId
from greffe.domain.dystopie.notices import DystopieWhy
from greffe.domain.dystopie.state import DystopieDecision, DystopieTable, Habit, defined
from greffe.domain.log.entry import Command, OwnCommand
from greffe.domain.log.events import Event


class HabitChanged(Event, frozen=True):
    who: CharacterId
    drug: str

    def changing(self, table: DystopieTable, **changes: object) -> DystopieTable:
        habits = table.characters[self.who].habits
        habit = replace(habits.get(self.drug, Habit()), **changes)
        return table.changing(self.who, habits={**habits, self.drug: habit})


class Dosed(HabitChanged, frozen=True, tag="dystopie.dosed"):
    """The `dose`-th since the last weaning. It lasts `scenes`, the current one included."""

    dose: int
    scenes: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return self.changing(
            table, doses=self.dose, last_scene=table.scene.number + self.scenes - 1
        )


class Addicted(HabitChanged, frozen=True, tag="dystopie.addicted"):
    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return self.changing(table, addicted=True)


class Weaned(HabitChanged, frozen=True, tag="dystopie.weaned"):
    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return self.changing(table, doses=0, addicted=False)


class WoreOff(HabitChanged, frozen=True, tag="dystopie.wore_off"):
    pass


class Dose(OwnCommand, frozen=True, tag="dystopie.dose"):
    holds_names: ClassVar[bool] = True

    drug: str

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        drug = defined(decision.table.drugs, self.drug, "drug")
        habit = decision.table.character(self.who).habits.get(self.drug, Habit())
        decision.record(Dosed(self.who, self.drug, habit.doses + 1, drug.scenes))
        if habit.doses + 1 >= drug.addiction and not habit.addicted:
            decision.record(Addicted(self.who, self.drug))


class Wean(Command, frozen=True, tag="dystopie.wean"):
    """Ends an addiction, and starts the count of doses again."""

    holds_names: ClassVar[bool] = True

    who: CharacterId
    drug: str

    def decide(self, decision: DystopieDecision) -> None:
        character = decision.table.character(self.who)
        if not character.habits.get(self.drug, Habit()).doses:
            raise Refusal(DystopieWhy.NOT_USING, name=character.name, item=self.drug, field="drug")
        decision.record(Weaned(self.who, self.drug))


def close_scene(decision: DystopieDecision) -> None:
    for character in decision.table.active:
        for drug, habit in character.habits.items():
            if habit.last_scene == decision.table.scene.number:
                decision.record(WoreOff(character.id, drug))
