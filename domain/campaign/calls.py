"""Calls: the GM asks for a roll, and its terms are on the record before its dice."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, NoReturn, Protocol, Self, TypeVar

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal, Why, blaming
from greffe.domain.character import CharacterId
from greffe.domain.decision import AnyDecision, Decision, Supply, no_supply
from greffe.domain.dice.cup import Faces
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command, Entry, OwnCommand, Past
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable


class Test(Protocol):
    """A game's plain roll. `call` is the entry of the call that it answers, if any."""

    __struct_fields__: ClassVar[tuple[str, ...]]

    @property
    def who(self) -> CharacterId: ...

    @property
    def call(self) -> int | None: ...

    @property
    def label(self) -> str: ...

    def as_called(self) -> Self:
        """Its terms alone, without what is left to whoever answers."""

    def decide(self, decision: Any) -> None: ...


T = TypeVar("T", bound=Test)


class Called(Event, frozen=True, tag="call.made"):
    """The terms are in this entry's command."""

    who: CharacterId

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table, calls={**table.calls, self.who: entry})


class CallClosed(Event, frozen=True):
    who: CharacterId
    call: int

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table, calls={who: n for who, n in table.calls.items() if who != self.who})


class Answered(CallClosed, frozen=True, tag="call.answered"):
    pass


class Declined(CallClosed, frozen=True, tag="call.declined"):
    pass


class Call(Command, Generic[T], frozen=True, tag="call"):
    """It takes the place of that character's open call, if they have one."""

    since: ClassVar[int] = 2

    test: T

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        character = decision.table.player(self.test.who)
        terms = self.test.as_called()
        for field in terms.__struct_fields__:
            if getattr(self.test, field) != getattr(terms, field):
                raise Refusal(Why.MORE_THAN_TERMS, field=field)
        # The sealed values may rule the test out, but no warning may hint at them.
        self._tried(decision, decision.supply)
        decision.warnings += self._tried(decision, no_supply).warnings
        decision.record(Called(character.id))

    def _tried(self, decision: AnyDecision, supply: Supply) -> AnyDecision:
        game, past, table = decision.game, decision.past, decision.table
        trial = Decision(game, past, table, _NoCup(), decision.version, supply=supply)
        with suppress(_DiceDue):
            self.test.decide(trial)
        return trial


class Decline(OwnCommand, frozen=True, tag="decline"):
    since: ClassVar[int] = 2

    def decide(self, decision: AnyDecision) -> None:
        decision.record(Declined(self.who, open_call(decision.table, self.who)))


def open_call(table: AnyTable, who: CharacterId) -> int:
    """The entry of the call that waits for this character."""
    table.require_session()
    character = table.player(who)
    if who not in table.calls:
        raise Refusal(Why.NOT_CALLED, name=character.name, field="who")
    return table.calls[who]


def called_in(entry: Entry) -> Any:
    """The test that a call's entry asks for, of its game's own type."""
    assert isinstance(entry.command, Call), "a table's calls name no other kind of entry"
    return entry.command.test


def answers(test: Test, table: AnyTable) -> bool:
    """Whether a test names the call that waits for its roller."""
    return test.call is not None and test.call == table.calls.get(test.who)


def label_of_call(test: Test, past: Past, read: Callable[[str], str]) -> dict[str, str]:
    """What a test repeats of the call that it answers."""
    with blaming("call"):
        call = None if test.call is None else past.entry(test.call).command
    return {read(call.test.label): call.test.label} if isinstance(call, Call) else {}


def close(decision: AnyDecision, test: Test) -> None:
    """Close the call that a test answers, if it answers one."""
    if test.call is not None:
        call = open_call(decision.table, test.who)
        if test.call != call or test.as_called() != called_in(decision.earlier(call)):
            raise Refusal(Why.OTHER_TERMS, entry=call, field="call")
        decision.record(Answered(test.who, call))
    elif decision.amends is not None:
        # The GM may mend an answer's terms. Were the call to reopen, it would give a second roll.
        was = decision.earlier(decision.amends).find(Answered)
        if was and was.call == decision.table.calls.get(test.who):
            decision.record(was)
        elif was and decision.version >= 3 and was.call != decision.table.calls.get(was.who):
            # It may still refer to the call's label, so that call cannot be taken back.
            raise Refusal(Why.OTHER_TERMS, entry=was.call)


class _DiceDue(Exception):
    """A test has passed all its checks, and is about to throw."""


class _NoCup:
    """Stops a test at its dice, so that it warns of its terms and of no result."""

    earlier: DiceThrown | None = None

    def throw(
        self, sides: Sequence[int], declared: Faces | None, exploding: Collection[int] = ()
    ) -> NoReturn:
        raise _DiceDue
