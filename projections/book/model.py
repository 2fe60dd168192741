"""What a book holds. A file, a seat's notebook and the GM's screen each show it their own way."""

from enum import StrEnum

from msgspec import Struct

from greffe.domain.campaign.notes import Genre
from greffe.domain.character import CharacterId
from greffe.projections.text.language import _
from greffe.projections.text.lines import dotted
from greffe.projections.wording.cards import Card


class Place(Struct, frozen=True):
    """A session and, unless its `entry` is 0, the scene which that entry opened."""

    session: int
    scene: str = ""
    entry: int = 0

    def __str__(self) -> str:
        return dotted(_("Session {number}", number=self.session), self.scene)


class Kind(StrEnum):
    CLUE = "clue"
    DOCUMENT = "document"
    WHISPER = "whisper"
    SECRET = "secret"
    NOTE = "note"
    DEED = "deed"


class Fact(Struct, frozen=True):
    """Someone's own words, or what the dice and the rules made of a moment.

    It is an `entry`'s or, if it is not public, comes after that entry.
    """

    kind: Kind
    entry: int
    place: Place
    text: str
    speaker: str = ""
    label: str = ""
    picture: str = ""
    genre: Genre | None = None
    markdown: bool = False

    @property
    def is_public(self) -> bool:
        return self.kind not in (Kind.WHISPER, Kind.SECRET)


class Behind(Struct, frozen=True):
    """The GM's side of a person. `hints` are public, but players cannot tell whom they concern."""

    real_name: str
    sheet: list[tuple[str, str]]
    hints: list[Fact]
    secrets: list[Fact]

    def __bool__(self) -> bool:
        return bool(self.real_name or self.sheet or self.hints or self.secrets)


class Person(Struct, frozen=True):
    """Someone as they were last seen. Only the GM knows of one who `is_hidden`."""

    id: CharacterId
    card: Card
    about: str
    is_player: bool
    is_hidden: bool
    former_names: list[str]
    seen: list[Place]
    facts: list[Fact]
    behind: Behind | None


class Book(Struct, frozen=True):
    """`own` is the reader's character. People come the latest seen first, and facts in order."""

    own: Person | None
    people: list[Person]
    facts: list[Fact]

    @property
    def met(self) -> list[Person]:
        return [one for one in self.people if not (one.is_player or one.is_hidden)]

    @property
    def party(self) -> list[Person]:
        return [one for one in self.people if one.is_player]

    @property
    def hidden(self) -> list[Person]:
        return [one for one in self.people if one.is_hidden]

    def latest(self, *kinds: str) -> list[Fact]:
        return [fact for fact in reversed(self.facts) if fact.kind in kinds]

    def person(self, who: CharacterId) -> Person | None:
        return next((one for one in self.people if one.id == who), None)
