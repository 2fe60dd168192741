"""What each game's sub-package gives the projections: one module for each protocol."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Protocol, cast

from msgspec import Struct

from greffe.domain.character import CharacterId
from greffe.domain.games import part_of
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event
from greffe.projections.moments import Moment
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording.cards import Card
from greffe.projections.wording.dice import RollView


class Flash(Struct, frozen=True):
    """A moment that fills the table's display, and the phone of the character whom it `befalls`."""

    title: str
    text: str = ""
    befalls: CharacterId | None = None


class GameMessages(Protocol):
    TITLE: str
    WORDS: Mapping[Enum, str]
    HOUSE_RULES: Mapping[str, str]

    def phrase(self, fact: Any) -> str:
        """One of the game's own shapes, as a refusal names it."""


class GameEntries(Protocol):
    def roll(self, moment: Moment) -> RollView | None: ...

    def called(self, test: Any, moment: Moment) -> str:
        """The terms of a test that the GM calls for."""

    def tell(self, event: Event, moment: Moment) -> Iterable[Line]:
        """What an event of the game adds to its entry's roll, if anything."""

    def flashes(self, moment: Moment) -> Iterable[Flash]: ...

    def keys(self, moment: Moment) -> dict[str, object]:
        """What the game adds to the JSON of a recorded command."""


class GamePages(Protocol):
    """`WORDS` replace the refusals that name an entry, and `RULES` name the house rules."""

    WORDS: Mapping[Enum, str]
    RULES: Mapping[str, str]

    def measure(self, roll: RollView) -> str:
        """What a roll came to, and what it had to reach."""

    def terms(self, moment: Moment) -> list[tuple[str, str]]:
        """All that went into a roll but its dice."""

    def tell(self, event: Event, moment: Moment) -> list[Line] | None:
        """An event at a glance, or None if a terminal's words will do."""


class GameSheets(Protocol):
    def card(self, table: Any, character: Any) -> Card: ...

    def affected(self, before: Any, after: Any) -> Iterable[str]:
        """Those whose cards may differ between two tables for a reason other than themselves."""

    def keys(self, table: Any, character: Any) -> dict[str, object]: ...

    def situation(self, table: Any) -> tuple[list[Line], dict[str, object]]:
        """What goes on beyond the sheets, as a headline and its details, and as JSON keys."""

    def turns(self, table: Any) -> dict[str, str]:
        """Those who play in turn, in order, each with a few signs for the margin."""

    def whose_turn(self, table: Any) -> str | None: ...

    def advice(self, table: Any) -> list[str]:
        """What the GM should keep in mind."""


class GameAudit(Protocol):
    OUTCOMES: Mapping[str, tuple[str, Tone]]

    def terms(self, moment: Moment) -> list[tuple[str, str]]:
        """All that went into a roll but its dice, each with its source."""

    def margin(self, moment: Moment) -> Iterable[str]:
        """Plain sentences on what a roll of the game's needed, and how near it came."""

    def rule(self, moment: Moment) -> str:
        """The rule that read the roll's dice, if one of the game's did."""

    def values_read(self, moment: Moment) -> Iterable[tuple[str, str, str]]:
        """Each value of a sheet that an entry read: its character, its item or field, its words."""

    def fixes(self, was: Any, due: Any, now: Any, entry: int) -> Iterable[Command]:
        """Each command that makes up for `was` not being `due`."""


def messages(game: str) -> GameMessages:
    return cast(GameMessages, part_of(game, "greffe.projections.{game}.messages"))


def entries(game: str) -> GameEntries:
    return cast(GameEntries, part_of(game, "greffe.projections.{game}.entries"))


def pages(game: str) -> GamePages:
    return cast(GamePages, part_of(game, "greffe.projections.{game}.pages"))


def sheets(game: str) -> GameSheets:
    return cast(GameSheets, part_of(game, "greffe.projections.{game}.sheets"))


def audit(game: str) -> GameAudit:
    return cast(GameAudit, part_of(game, "greffe.projections.{game}.audit"))
