"""The screen: the GM's own stream. No decider and no player's projection may import this."""

from collections.abc import Iterable
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics.stored import Stored
from greffe.domain.table import CharacterId, S

CAST = "cast"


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


class AdversaryIntroduced(Backing, frozen=True, tag="screen.introduced"):
    adversary: int

    @property
    def bookmark(self) -> str:
        return CAST


class SecretNoted(Secret, frozen=True, tag="screen.noted"):
    """A note for the GM alone or, with `to`, a whisper to one character."""

    text: str
    session: int
    speaker: CharacterId | None = None
    to: CharacterId | None = None

    @property
    def bookmark(self) -> str:
        return notes_of(self.session)


class AdversaryPrepared(Secret, Generic[S], frozen=True, tag="screen.prepared"):
    """A hidden adversary, known from now on by the number of this screen entry."""

    sheet: S

    @property
    def bookmark(self) -> str:
        return CAST


class AdversaryRevised(Secret, Generic[S], frozen=True, tag="screen.revised"):
    adversary: int
    sheet: S
    retired: bool = False

    @property
    def bookmark(self) -> str:
        return CAST


class SecretUndone(Secret, frozen=True, tag="screen.undone"):
    """Filed with the screen entry that it voids, so that one bookmark tells the whole story."""

    voids: int
    filed_under: str
    why: str = ""

    @property
    def bookmark(self) -> str:
        return self.filed_under


class ScreenEntry(Stored, frozen=True, kw_only=True):
    """`after` is the number of the table's last entry when this one was written."""

    entry: int
    after: int
    at: str
    rules: int
    prev: str
    amends: int | None = None
    event: Secret


class Adversary(Struct, frozen=True):
    """An adversary prepared behind the screen, and the table entry that introduced it, if any."""

    number: int
    after: int
    sheet: Any
    introduced_in: int | None = None


def live(entries: Iterable[ScreenEntry]) -> list[ScreenEntry]:
    """Those of one bookmark's entries that no undo or amendment leaves void."""
    seen: dict[int, ScreenEntry] = {}
    void: set[int | None] = set()
    for entry in entries:
        if isinstance(entry.event, SecretUndone):
            void.add(entry.event.voids)
            void.discard(seen[entry.event.voids].amends)
        else:
            seen[entry.entry] = entry
            void.add(entry.amends)
    return [entry for number, entry in seen.items() if number not in void]


def adversaries(entries: Iterable[ScreenEntry]) -> list[Adversary]:
    """Fold the live entries of the `CAST` bookmark."""
    cast: dict[int, Adversary] = {}
    for entry in entries:
        match entry.event:
            case AdversaryPrepared(sheet):
                cast[entry.entry] = Adversary(entry.entry, entry.after, sheet)
            case AdversaryRevised(number, _, retired=True):
                del cast[number]
            case AdversaryRevised(number, sheet):
                cast[number] = replace(cast[number], sheet=sheet)
            case AdversaryIntroduced(table_entry, number):
                cast[number] = replace(cast[number], introduced_in=table_entry)
    return list(cast.values())


def secret_shapes(sheet: Any) -> tuple[Any, ...]:
    """Every kind of secret, in a game whose sheets are of type `sheet`."""
    return (
        SeedKept,
        SecretKept,
        AdversaryIntroduced,
        SecretNoted,
        AdversaryPrepared[sheet],
        AdversaryRevised[sheet],
        SecretUndone,
    )
