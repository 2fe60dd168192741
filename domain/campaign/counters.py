"""Counters: money, experience, ammunition. No game's rules read them."""

from typing import ClassVar

from greffe.domain.basics import limits, names
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable

HIGHEST = 999_999_999


class CounterMoved(Event, frozen=True, tag="character.counter_moved"):
    """`label` is the counter's name as this entry spelt it. The sheet keeps the first spelling."""

    who: CharacterId
    label: str
    before: int
    after: int
    why: str = ""

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        counters = names.revised(table.characters[self.who].counters, [(self.label, self.after)])
        return table.changing(self.who, counters=counters)


class MoveCounter(Command, frozen=True, tag="counter"):
    """Adds `amount` to a counter or, if it `sets`, puts the counter there."""

    since: ClassVar[int] = 2
    holds_names: ClassVar[bool] = True

    who: CharacterId
    name: str
    amount: int
    sets: bool = False
    why: str = ""

    def decide(self, decision: AnyDecision) -> None:
        character = decision.table.character(self.who)
        limits.check_name(self.name, field="name")
        limits.check_text(self.why, optional=True, field="why")
        name = spelling(character, self.name)
        limits.check_count(Noun.COUNTER, {*character.counters, name}, field="name")
        before = character.counters.get(name, 0)
        after = self.amount if self.sets else before + self.amount
        if after < 0:
            raise Refusal(
                Why.BELOW_ZERO, name=character.name, counter=name, value=before, field="amount"
            )
        limits.check_range(name, after, 0, HIGHEST, field="amount")
        decision.record(CounterMoved(self.who, self.name, before, after, self.why))


def spelling(character: AnyCharacter, typed: str) -> str:
    """A counter's name as the sheet has it, or as typed if it is new."""
    return next((n for n in character.counters if names.fold(n) == names.fold(typed)), typed)
