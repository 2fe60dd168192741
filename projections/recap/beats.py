"""Beats: the steps of a recap. Their prose is people's own, and their mechanics are shown."""

from enum import StrEnum

from msgspec import Struct

from greffe.domain.campaign.notes import Genre
from greffe.domain.character import CharacterId
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import dotted
from greffe.projections.text.markup import Run, runs
from greffe.projections.wording.cards import Meter
from greffe.projections.wording.dice import RollView


class Kind(StrEnum):
    """A `ROLL` mattered and has a card. A `MINOR` one shares a strip with its neighbours."""

    NOTE = "note"
    QUOTE = "quote"
    ROLL = "roll"
    MINOR = "minor"
    MOVE = "move"
    ROUND = "round"
    FIGHT = "fight"
    EVENT = "event"
    TURN = "turn"
    REVEAL = "reveal"
    BREAK = "break"
    SECRET = "secret"


class Throw(Struct, frozen=True):
    """Dice as they finally fell, in `entry`. `detail` has what they had to reach, and cost."""

    entry: int
    roll: RollView
    detail: str = ""

    @property
    def what(self) -> str:
        return self.roll.label or self.roll.subject

    @property
    def outcome(self) -> str:
        return self.roll.verdict or ("" if self.roll.total is None else str(self.roll.total))


class Move(Struct, frozen=True):
    """Someone's meter, and the value that it had."""

    name: str
    was: int
    meter: Meter

    def __str__(self) -> str:
        meter, now = self.meter, self.meter.figure
        if meter.top and meter.value > meter.top:
            now = _("{value}, past the limit of {top}", value=meter.value, top=meter.top)
        return dotted(self.name, f"{meter.label} {self.was} → {now}")


class Fighter(Struct, frozen=True):
    """A row of a fight's table. `side` is empty for a sheet that has none."""

    who: CharacterId
    name: str
    side: str
    dealt: int
    took: int
    fate: str

    @property
    def figures(self) -> str:
        dealt, took = labelled(_("damage dealt"), self.dealt), labelled(_("taken"), self.took)
        return dotted(self.side, dealt, took, self.fate)


class Beat(Struct, frozen=True):
    """One step of the story, told in the scene that its `who` is in.

    It may tell `also` of other entries, as a roll does of its Joker or of the defence against it.
    A `key` beat is a turning point. `remarks` say what has become of it since.
    """

    kind: Kind
    entry: int
    text: str = ""
    who: tuple[CharacterId, ...] = ()
    label: str = ""
    throws: tuple[Throw, ...] = ()
    moves: tuple[Move, ...] = ()
    fighters: tuple[Fighter, ...] = ()
    remarks: tuple[str, ...] = ()
    key: bool = False
    also: tuple[int, ...] = ()
    picture: str = ""
    genre: Genre | None = None
    markdown: bool = False

    @property
    def runs(self) -> list[Run]:
        return runs(self.text) if self.markdown else [Run(self.text)]

    @property
    def words(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def is_letter(self) -> bool:
        return self.genre is Genre.LETTER

    @property
    def entries(self) -> tuple[int, ...]:
        """An aside follows an entry, and tells none."""
        return () if self.kind is Kind.SECRET else (self.entry, *self.also)


class Pin(Struct, frozen=True):
    who: CharacterId
    glyph: str
    meaning: str


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
