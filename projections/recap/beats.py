"""Beats: the steps in which a recap tells a story."""

from enum import StrEnum

from msgspec import Struct

from greffe.domain.campaign.notes import Genre
from greffe.domain.table import CharacterId
from greffe.projections.text.markup import Run, runs
from greffe.projections.wording.dice import RollView


class Kind(StrEnum):
    NOTE = "note"
    QUOTE = "quote"
    ROLL = "roll"
    EVENT = "event"
    TURN = "turn"
    REVEAL = "reveal"
    BREAK = "break"
    SECRET = "secret"


class Beat(Struct, frozen=True):
    """One step of the story. A `key` beat is one that the next recap recalls.

    It may tell `also` of other entries, and stand `at` the place of one of them.
    """

    kind: Kind
    entry: int
    text: str
    who: tuple[CharacterId, ...] = ()
    label: str = ""
    roll: RollView | None = None
    key: bool = False
    also: tuple[int, ...] = ()
    at: int | None = None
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
        return self.entry, *self.also


class Pin(Struct, frozen=True):
    who: CharacterId
    glyph: str
    meaning: str


def sentence(text: str) -> str:
    """Users' words as a sentence of their own."""
    return ended(capitalised(text))


def ended(text: str) -> str:
    return text if text.endswith(tuple('.!?…»”":')) else f"{text}."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
