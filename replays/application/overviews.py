"""A campaign's overview: the few facts that the first page's list shows."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from greffe.domain.screen.housekeeping import RESTORED
from greffe.replays.application.copies import without_commands
from greffe.replays.errors import refusals_worded, using
from greffe.replays.storage.opening import CampaignFile, open_file


class Overview(Struct, frozen=True):
    """None of it is secret. `at` is the time of the last entry, in UTC.

    A copy has `copied_at`: when it was made while it `is_unopened`, then when it was first opened.
    """

    name: str
    game: str
    session: int
    in_session: bool
    scene: str
    at: str
    characters: tuple[str, ...]
    is_unopened: bool
    copied_at: str


def overview_of(path: Path) -> Overview:
    with refusals_worded(), without_commands(path), open_file(path) as file:
        history, table = file.campaign().history, file.reading.now
        return Overview(
            table.name,
            history.game.name,
            table.session,
            table.in_session,
            table.scene.title if table.in_session else "",
            history.entry(history.head).at,
            tuple(player.name for player in table.players),
            file.campaign().store.is_backup(),
            _copied_at(file.campaign()),
        )


def _copied_at(campaign: CampaignFile) -> str:
    if campaign.store.is_backup():
        with using(campaign.path):
            return datetime.fromtimestamp(campaign.path.stat().st_mtime, UTC).isoformat()
    restorations = campaign.store.screen.filed(RESTORED, RESTORED)
    known = [number for number in restorations if number <= campaign.screen.head]
    return campaign.screen.entry(known[-1]).at if known else ""
