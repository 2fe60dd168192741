"""The screen: the GM's own stream. No decider and no player's projection may import this."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics.stored import Stored
from greffe.domain.campaign.characters import identities, identity, numbered
from greffe.domain.table import CharacterId, S

CAST = "cast"
LINKS = "links"
# Past the number of any screen entry, so that each member of a group has a number of its own.
_MEMBER_STEP = 10**10


def seed_of(session: int) -> str:
    return f"seed:{session:010}"


def seal_of(entry: int) -> str:
    return f"seal:{entry:010}"


def notes_of(session: int) -> str:
    return f"notes:{session:010}"


def receipt_for(seat: CharacterId | None, nonce: str) -> str:
    return f"receipt:{nonce}:{seat or ''}"


def prepared_in(adversary: int) -> tuple[int, int]:
    """The screen entry that prepared an adversary, and its place in that entry, from 0."""
    place, entry = divmod(adversary, _MEMBER_STEP)
    return entry, place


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
    """`who` is given only if it is not the id of the first whom that entry adds."""

    adversary: int
    who: CharacterId = ""
    also: tuple[int, ...] = ()

    @property
    def bookmark(self) -> str:
        return CAST


class Jotting(Secret, frozen=True):
    """A secret note, or a change to one. Like a public note, it leaves the game as it is."""


class SecretNoted(Jotting, frozen=True, tag="screen.noted"):
    """A note for the GM alone or, with `to`, a whisper.

    `about` is a character, or the number of a hidden adversary. `number` is the note's S number.
    An amendment has none, as it keeps its note's, and 1.0's notes get theirs by counting.
    A note that was `passed` came from its speaker's seat.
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


class SecretRetracted(SecretChanged, frozen=True, tag="screen.retracted"):
    pass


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

    @property
    def sheets(self) -> list[S]:
        return numbered(self.sheet, self.count)

    @property
    def bookmark(self) -> str:
        return CAST


class AdversaryRevised(Secret, Generic[S], frozen=True, tag="screen.revised"):
    adversary: int
    sheet: S
    retired: bool = False

    @property
    def sheets(self) -> list[S]:
        return [self.sheet]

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


class Housekeeping(Secret, frozen=True):
    """What the server keeps from one run to the next. No correction reaches it."""

    @property
    def bookmark(self) -> str:
        return LINKS


class KeyIssued(Housekeeping, frozen=True, tag="screen.key"):
    """The key of a seat's link or, with no `seat`, of the table's. It replaces the last one."""

    key: str
    seat: CharacterId | None = None


class PortChosen(Housekeeping, frozen=True, tag="screen.port"):
    port: int


class Warned(Stored, frozen=True):
    code: str
    message: str


class Answered(Stored, frozen=True):
    """What a command answered, beyond what its entry holds."""

    entry: int | None = None
    warnings: tuple[Warned, ...] = ()
    note: str = ""
    roll_shown: bool = False


class Receipt(Housekeeping, frozen=True, tag="screen.receipt"):
    """A command that came with a nonce was recorded. `digest` is the hash of its words."""

    nonce: str
    digest: str
    answers: tuple[Answered, ...]
    several: bool = False
    seat: CharacterId | None = None

    @property
    def bookmark(self) -> str:
        return receipt_for(self.seat, self.nonce)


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
    who: CharacterId | None = None


class SecretNote(Struct, frozen=True):
    """A note as it now reads, and the table entry that tells it to everyone, if any."""

    entry: int
    after: int
    noted: SecretNoted
    revealed_in: int | None = None


def live(entries: Iterable[ScreenEntry]) -> list[ScreenEntry]:
    """Those of whole bookmarks' entries that no undo or amendment leaves void."""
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
            case AdversaryPrepared() as prepared:
                for place, sheet in enumerate(prepared.sheets):
                    number = entry.entry + place * _MEMBER_STEP
                    cast[number] = Adversary(number, entry.after, sheet)
            case AdversaryRevised(number, _, retired=True):
                del cast[number]
            case AdversaryRevised(number, sheet):
                cast[number] = replace(cast[number], sheet=sheet)
            case AdversaryIntroduced(table_entry, first, who, also):
                ids = identities(who or identity(table_entry), 1 + len(also))
                for number, known_as in zip((first, *also), ids, strict=True):
                    cast[number] = replace(cast[number], introduced_in=table_entry, who=known_as)
    return list(cast.values())


def notes(entries: Sequence[ScreenEntry], told_in: Callable[[int], int | None]) -> list[SecretNote]:
    """Fold bookmarks of notes. `told_in` gives the entry that now stands for a public note."""
    kept: dict[int, SecretNote] = {}
    for entry in live(entries):
        match entry.event:
            case SecretNoted() as noted:
                kept[entry.entry] = SecretNote(entry.entry, entry.after, noted)
            case SecretReworded(note, text=text) if note in kept:
                kept[note] = replace(kept[note], noted=replace(kept[note].noted, text=text))
            case SecretRetracted(note):
                kept.pop(note, None)
            case SecretRevealed(public, note) if note in kept and (told := told_in(public)):
                kept[note] = replace(kept[note], revealed_in=told)
    return list(kept.values())


def note_numbers(entries: Iterable[ScreenEntry]) -> dict[int, int]:
    """The S number of each entry that wrote a note, given all of them, even those undone."""
    numbers: dict[int, int] = {}
    last = 0
    for entry in entries:
        if not isinstance(entry.event, SecretNoted):
            continue
        if entry.amends is None:
            numbers[entry.entry] = last = entry.event.number or last + 1
        else:
            numbers[entry.entry] = numbers[entry.amends]
    return numbers


def secret_shapes(sheet: Any) -> tuple[Any, ...]:
    """Every kind of secret, in a game whose sheets are of type `sheet`."""
    return (
        SeedKept,
        SecretKept,
        AdversaryIntroduced,
        SecretNoted,
        SecretReworded,
        SecretRetracted,
        SecretRevealed,
        AdversaryPrepared[sheet],
        AdversaryRevised[sheet],
        SecretUndone,
        KeyIssued,
        PortChosen,
        Receipt,
    )
