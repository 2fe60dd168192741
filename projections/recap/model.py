"""The recap: one model, already in words, that every format renders."""

from enum import StrEnum

from msgspec import Struct

from greffe.domain.table import CharacterId
from greffe.projections.cards import Card
from greffe.projections.episodes import Episode
from greffe.projections.rolls import RollView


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
    """One step of the story. A `key` beat is one that the next recap recalls."""

    kind: Kind
    entry: int
    text: str
    who: tuple[CharacterId, ...] = ()
    label: str = ""
    roll: RollView | None = None
    key: bool = False


class Section(Struct, frozen=True):
    """A scene, or with `listed`, a list that stands beside the story."""

    title: str
    beats: list[Beat]
    lead: str = ""
    listed: bool = False


class Portrait(Struct, frozen=True):
    card: Card
    tally: list[str]


class Pin(Struct, frozen=True):
    who: CharacterId
    glyph: str
    meaning: str


class Story(Struct, frozen=True):
    """One session. `seals` holds the anchor and the fingerprint, each with its label."""

    episode: Episode
    heading: str
    byline: str
    sections: list[Section]
    standing_title: str
    standing: list[Portrait]
    closing: list[Section]
    seals: list[tuple[str, str]]


class Recap(Struct, frozen=True):
    """`notice` says whom a recap is for, if not for everyone. It shows on every page."""

    campaign: str
    game: str
    game_title: str
    notice: str
    for_gm: bool
    stories: list[Story]

    @property
    def title(self) -> str:
        alone = len(self.stories) == 1
        return f"{self.campaign} · {self.stories[0].heading}" if alone else self.campaign


def sentence(text: str) -> str:
    """Users' words as a sentence of their own."""
    return ended(capitalised(text))


def ended(text: str) -> str:
    return text if text.endswith(tuple('.!?…»”":')) else f"{text}."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
