"""`Decision`, which gathers the events of one command, and `Game`, the hooks of a game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum
from types import ModuleType
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from greffe.domain.basics.notices import Notice, Refusal, Why
from greffe.domain.basics.stored import shapes_in
from greffe.domain.character import CharacterId, Sheet
from greffe.domain.dice.cup import Cup, Faces
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command, Entry, Past, Step
from greffe.domain.log.events import Event, Opened
from greffe.domain.log.places import Places
from greffe.domain.table import AnyTable, RuleValue

T = TypeVar("T", bound=AnyTable)
V = TypeVar("V", bound=RuleValue)


# Gives what a seal covers, if it can, from the entry that last listed that seal, and the seal.
Supply = Callable[[int, str], Opened | None]


def no_supply(entry: int, seal: str) -> None:
    return None


class HouseRule(Struct, Generic[V], frozen=True):
    name: str
    default: V
    choices: Sequence[V]

    def on(self, table: AnyTable) -> V:
        """The value in force at this table."""
        return cast(V, table.rules.get(self.name, self.default))


class Decision(Generic[T]):
    """Collects a command's events. `table` always reflects those recorded so far.

    A rule that has changed reads `version`, and decides an old entry the old way.
    A sealed value that it reads comes from `supply`. If that fails, it is `guessing` from then on.
    """

    def __init__(
        self,
        game: "Game",
        past: Past,
        table: T,
        cup: Cup,
        version: int,
        *,
        entry: int | None = None,
        amends: int | None = None,
        supply: Supply = no_supply,
    ) -> None:
        self.game = game
        self.past = past
        self.table = table
        self.version = version
        self.entry = entry or past.head + 1
        self.amends = amends
        self.events: list[Event] = []
        self.again: list[Step] = []
        self.warnings: list[Notice] = []
        self.supply = supply
        self.guessing = self.guessed_the_terms = False
        self._cup = cup

    @property
    def origin(self) -> int:
        """The entry that was first typed in this one's place. Version 1 knew no places."""
        if self.amends is None or self.version < 2:
            return self.entry
        return Places(self.past.entry).of(self.amends)[0]

    @property
    def earlier_dice(self) -> DiceThrown | None:
        """The dice that this roll keeps, if it is amended, supposed or decided again."""
        return self._cup.earlier

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.table = cast(T, event.apply(self.table, self.entry))

    def warn(self, reason: Enum, **facts: object) -> None:
        self.warnings.append(Notice(reason, **facts))

    def throw(
        self, sides: Sequence[int], declared: Faces | None, exploding: Collection[int] = ()
    ) -> Faces:
        """This entry's dice. An entry throws once at most."""
        self.guessed_the_terms = self.guessing
        faces, events = self._cup.throw(sides, declared, exploding)
        self.events += events
        return faces

    def earlier(self, number: int, field: str = "entry") -> Entry:
        if not 1 <= number <= self.past.head:
            raise Refusal(Why.NO_SUCH_ENTRY, entry=number, last=self.past.head, field=field)
        return self.past.entry(number)


AnyDecision = Decision[Any]


class Game:
    """What a game gives the engine: its shapes, and its say in the commands that games share."""

    sheet: type[Sheet]
    table: type[AnyTable]
    test: type[Command]
    # Those that define its commands and events.
    modules: Sequence[ModuleType]
    house_rules: Sequence[HouseRule[Any]]
    pregens: Mapping[CharacterId, Sheet]
    has_rounds = False
    # The warnings that advise the GM, which a seat's own command does not answer with.
    advice: Collection[Enum] = ()

    @property
    def name(self) -> str:
        return self.table.game

    @property
    def commands(self) -> tuple[type[Command], ...]:
        return shapes_in(self.modules, Command)

    def review_sheet(self, sheet: Any) -> list[Notice]:
        """Refuse a sheet that the rules forbid; return warnings about an unwise one."""
        raise NotImplementedError

    def fallen(self, table: Any) -> set[CharacterId]:
        """Those who are out of action, which no correction of an earlier entry may change."""
        return set()

    def open_session(self, decision: AnyDecision) -> None:
        """A session has just started afresh, rather than resumed."""

    def close_session(self, decision: AnyDecision) -> None:
        """A session has just ended."""

    def close_scene(self, decision: AnyDecision) -> None:
        """The scene is about to give way to another."""

    def close_chapter(self, decision: AnyDecision) -> None:
        """A chapter has just ended."""

    def check_edited(self, decision: AnyDecision, who: CharacterId) -> None:
        """A sheet has just been sealed anew, and play may already call for some of it."""

    def see_out(self, decision: AnyDecision, who: CharacterId) -> None:
        """A character is about to leave the scene."""
