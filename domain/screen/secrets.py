"""What the screen stores of the game: seeds, seals, sealed values, notes and hidden adversaries."""

from typing import Generic

from greffe.domain.basics.stored import Stored
from greffe.domain.basics.values import Value
from greffe.domain.campaign.characters import numbered
from greffe.domain.campaign.notes import Genre
from greffe.domain.table import CharacterId, S

CAST = "cast"
SENT = "sent"


def seed_of(session: int) -> str:
    return f"seed:{session:010}"


def seal_of(entry: int) -> str:
    return f"seal:{entry:010}"


def notes_of(session: int) -> str:
    return f"notes:{session:010}"


class Secret(Stored, frozen=True):
    """An event behind the screen."""

    @property
    def bookmark(self) -> str:
        raise NotImplementedError


class Backing(Secret, frozen=True):
    """The hidden half of a table entry. It stands or falls with that entry."""

    table_entry: int


class SeedKept(Backing, frozen=True, tag="screen.seed"):
    session: int
    seed: str

    @property
    def bookmark(self) -> str:
        return seed_of(self.session)


class SecretKept(Backing, frozen=True, tag="screen.sealed"):
    salt: str
    secret: str

    @property
    def bookmark(self) -> str:
        return seal_of(self.table_entry)


class ValueKept(Stored, frozen=True):
    who: CharacterId
    value: Value
    salt: str


class ValuesKept(Backing, frozen=True, tag="screen.sealed_values"):
    """All that an entry's seals cover, new or not, in the sheets' own order."""

    values: tuple[ValueKept, ...]

    @property
    def bookmark(self) -> str:
        return seal_of(self.table_entry)


class AdversaryIntroduced(Backing, frozen=True, tag="screen.introduced"):
    """`who` is given only if it is not the id of the first whom that entry adds."""

    adversary: int
    who: CharacterId = ""
    also: tuple[int, ...] = ()

    bookmark = CAST


class Jotting(Secret, frozen=True):
    """A secret note, or a change to one. Like a public note, it leaves the game as it is."""


class SecretNoted(Jotting, frozen=True, tag="screen.noted"):
    """A note for the GM alone or, with `to`, a whisper.

    `about` is a character, or the number of a hidden adversary. `number` is the note's S number.
    An amendment has none, as it keeps its note's, and 1.0's notes get theirs by counting.
    A note that was `passed` came from its speaker's seat. A whisper that `waits` reaches nobody
    until it is sent.

    An imported one has its `place` in its scene, from 1, and perhaps a `title`, which only the GM
    ever sees. One that `defines` something holds, as JSON, the command that revealing it records.
    """

    text: str
    session: int
    speaker: CharacterId | None = None
    to: CharacterId | None = None
    also_to: tuple[CharacterId, ...] = ()
    about: CharacterId | int | None = None
    scene: str = ""
    number: int | None = None
    passed: bool = False
    waits: bool = False
    picture: str = ""
    genre: Genre | None = None
    markdown: bool = False
    title: str = ""
    place: int = 0
    defines: str = ""

    @property
    def bookmark(self) -> str:
        return notes_of(self.session)

    @property
    def listeners(self) -> tuple[CharacterId, ...]:
        return (self.to, *self.also_to) if self.to else ()


class SecretChanged(Jotting, frozen=True):
    """`note` is the screen entry that wrote the note, and `session` the one it is filed under."""

    note: int
    session: int

    @property
    def bookmark(self) -> str:
        return notes_of(self.session)


class SecretReworded(SecretChanged, frozen=True, tag="screen.reworded"):
    text: str


class SecretMoved(SecretChanged, frozen=True, tag="screen.moved"):
    scene: str
    place: int = 0


class SecretRetracted(SecretChanged, frozen=True, tag="screen.retracted"):
    pass


class WhisperSent(Jotting, frozen=True, tag="screen.sent"):
    """`note` and `session` say where the whisper was written, and `sent_in` where it is heard.

    Both sessions need to find it, so all sendings are filed together.
    """

    note: int
    session: int
    sent_in: int

    bookmark = SENT


class SecretRevealed(Backing, frozen=True, tag="screen.revealed"):
    """Says which secret a public note came from. The table never learns it."""

    note: int
    session: int

    @property
    def bookmark(self) -> str:
        return notes_of(self.session)


class AdversaryPrepared(Secret, Generic[S], frozen=True, tag="screen.prepared"):
    """A hidden adversary, known from now on by the number of this screen entry, or a group."""

    sheet: S
    count: int | None = None
    first: int = 1
    scene: str = ""

    @property
    def sheets(self) -> list[S]:
        return numbered(self.sheet, self.count, self.first)

    bookmark = CAST


class AdversaryRevised(Secret, Generic[S], frozen=True, tag="screen.revised"):
    adversary: int
    sheet: S
    retired: bool = False

    @property
    def sheets(self) -> list[S]:
        return [self.sheet]

    bookmark = CAST


class AdversaryMoved(Secret, frozen=True, tag="screen.adversary_moved"):
    adversary: int
    scene: str

    bookmark = CAST


class SecretUndone(Secret, frozen=True, tag="screen.undone"):
    """Filed with the screen entry that it voids, so that one bookmark tells the whole story."""

    voids: int
    filed_under: str
    why: str = ""

    @property
    def bookmark(self) -> str:
        return self.filed_under


class ScreenEntry(Stored, frozen=True, kw_only=True):
    """`after` is the number of the table's last entry when this one was written.

    One that `continues` is of the same command as the one before, and is undone with it.
    """

    entry: int
    after: int
    at: str
    rules: int
    prev: str
    amends: int | None = None
    continues: bool = False
    event: Secret
