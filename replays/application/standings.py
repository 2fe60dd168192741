"""Where a campaign stands, in the few facts that a list of them shows."""

from pathlib import Path

from msgspec import Struct

from greffe.replays.application.copies import without_commands
from greffe.replays.errors import refusals_worded
from greffe.replays.storage.opening import open_file


class Standing(Struct, frozen=True):
    """None of it is secret. `at` is the time of the last entry, in UTC."""

    name: str
    game: str
    session: int
    in_session: bool
    scene: str
    at: str
    characters: tuple[str, ...]


def standing_of(path: Path) -> Standing:
    with refusals_worded(), without_commands(path), open_file(path) as file:
        history, table = file.campaign().history, file.reading.now
        return Standing(
            table.name,
            history.game.name,
            table.session,
            table.in_session,
            table.scene.title if table.in_session else "",
            history.entry(history.head).at,
            tuple(player.name for player in table.players),
        )
