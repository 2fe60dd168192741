"""The screen's entries, folded into the notes and adversaries as they now stand."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.characters import identities, identity
from greffe.domain.character import CharacterId
from greffe.domain.screen.secrets import (
    AdversaryIntroduced,
    AdversaryMoved,
    AdversaryPrepared,
    AdversaryRevised,
    ScreenEntry,
    SecretMoved,
    SecretNoted,
    SecretRetracted,
    SecretRevealed,
    SecretReworded,
    SecretUndone,
    WhisperSent,
)

# Past the number of any screen entry, so that each member of a group has a number of its own.
_MEMBER_STEP = 10**10


def member_of(entry: int, place: int) -> int:
    return entry + place * _MEMBER_STEP


def prepared_in(adversary: int) -> tuple[int, int]:
    """The screen entry that prepared an adversary, and its place in that entry, from 0."""
    place, entry = divmod(adversary, _MEMBER_STEP)
    return entry, place


def hidden_id(adversary: int) -> CharacterId:
    """What an adversary goes by until it is introduced."""
    entry, place = prepared_in(adversary)
    return f"s{entry}-{place + 1}" if place else f"s{entry}"


class Adversary(Struct, frozen=True):
    """An adversary prepared behind the screen, and the table entry that introduced it, if any.

    `placed` is the table entry after which it was given its `scene`.
    """

    number: int
    after: int
    sheet: Any
    introduced_in: int | None = None
    who: CharacterId | None = None
    scene: str = ""
    placed: int = 0

    @property
    def id(self) -> CharacterId:
        return self.who or hidden_id(self.number)


class Occasion(Struct, frozen=True):
    """A screen entry, the table entry that it follows, and the session whose story has it."""

    entry: int
    after: int
    session: int


class SecretNote(Struct, frozen=True):
    """A note as it now reads, and the table entry that tells it to everyone, if any.

    `placed` is the table entry after which it was given its scene.
    """

    entry: int
    after: int
    noted: SecretNoted
    placed: int
    revealed_in: int | None = None
    sent: Occasion | None = None

    @property
    def waits(self) -> bool:
        return self.noted.waits and self.sent is None

    @property
    def occasion(self) -> Occasion:
        """Where the story has it: where it was sent or, if it never was, written."""
        return self.sent or Occasion(self.entry, self.after, self.noted.session)


def live(entries: Iterable[ScreenEntry]) -> list[ScreenEntry]:
    """Those of whole bookmarks' entries that no undo or amendment leaves void."""
    seen: dict[int, ScreenEntry] = {}
    void: set[int | None] = set()
    for entry in entries:
        if isinstance(entry.event, SecretUndone):
            void.add(entry.event.voids)
            if undone := seen.get(entry.event.voids):
                void.discard(undone.amends)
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
                    number = member_of(entry.entry, place)
                    cast[number] = Adversary(
                        number, entry.after, sheet, scene=prepared.scene, placed=entry.after
                    )
            case AdversaryRevised(number, _, retired=True):
                del cast[number]
            case AdversaryRevised(number, sheet):
                cast[number] = replace(cast[number], sheet=sheet)
            case AdversaryMoved(number, scene):
                cast[number] = replace(cast[number], scene=scene, placed=entry.after)
            case AdversaryIntroduced(table_entry, first, who, also):
                ids = identities(who or identity(table_entry), 1 + len(also))
                for number, known_as in zip((first, *also), ids, strict=True):
                    cast[number] = replace(cast[number], introduced_in=table_entry, who=known_as)
    return list(cast.values())


def notes(entries: Sequence[ScreenEntry], told_in: Callable[[int], int | None]) -> list[SecretNote]:
    """Fold notes and sendings. `told_in` gives the entry that now stands for a public note."""
    kept: dict[int, SecretNote] = {}
    for entry in live(entries):
        match entry.event:
            case SecretNoted() as noted:
                kept[entry.entry] = SecretNote(entry.entry, entry.after, noted, entry.after)
            case SecretReworded(note, text=text) if note in kept:
                kept[note] = replace(kept[note], noted=replace(kept[note].noted, text=text))
            case SecretMoved(note, scene=scene, place=place) if note in kept:
                moved = replace(kept[note].noted, scene=scene, place=place)
                kept[note] = replace(kept[note], noted=moved, placed=entry.after)
            case WhisperSent(note, sent_in=session) if note in kept:
                sent = Occasion(entry.entry, entry.after, session)
                kept[note] = replace(kept[note], sent=sent)
            case SecretRetracted(note):
                kept.pop(note, None)
            case SecretRevealed(public, note) if note in kept and (told := told_in(public)):
                kept[note] = replace(kept[note], revealed_in=told)
    return sorted(kept.values(), key=lambda note: note.occasion.entry)


def may_concern_listeners(entry: ScreenEntry) -> bool:
    """Whispers fold the same without the notes that were first written for the GM alone."""
    noted = entry.event
    return not isinstance(noted, SecretNoted) or bool(noted.listeners or entry.amends)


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
