"""Enough of an entry that fails its check for a player to recognise it."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from greffe.domain.dice.ledger import DiceThrown
from greffe.replays.errors import GreffeError
from greffe.replays.storage.chain import line_of
from greffe.replays.storage.codec import UNREADABLE
from greffe.replays.storage.opening import open_file
from greffe.replays.storage.reading import Reading


class FaultyEntry(Struct, frozen=True):
    session: int
    scene: str
    is_a_roll: bool
    names: list[str]
    words: list[str]


def faulty_entry(log: Path, number: int) -> FaultyEntry | None:
    """The entry may hold anything, so it is only decoded. The sound ones before it give names."""
    with suppress(GreffeError, *UNREADABLE), open_file(log) as file:
        entry = file.history.codec.entries.decode(line_of(file.history.log, number))
        if number > 1 and entry.entry == number:
            table = Reading(file.history.until(number - 1)).now
            named = [getattr(part, "who", None) for part in (entry.command, *entry.events)]
            is_in_session = table.in_session and entry.session == table.session
            return FaultyEntry(
                table.session if is_in_session else 0,
                table.scene.title if is_in_session else "",
                entry.find(DiceThrown) is not None,
                [character.name for who, character in table.characters.items() if who in named],
                list(entry.texts.values()),
            )
    return None
