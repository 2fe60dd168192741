"""The first page's list: each campaign, with where it stands or what is wrong with it."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from greffe.projections.text.lines import shown
from greffe.replays.application.backups import automatic_backups
from greffe.replays.application.overviews import Overview, overview_of
from greffe.replays.errors import GreffeError


class CampaignCard(Struct, frozen=True):
    """`file` is its name for the page. With no `overview`, it has a `fault`.

    Each of its `backups` is a file's name, its time and its session.
    """

    file: str
    path: Path
    backups: list[tuple[str, datetime, int]]
    overview: Overview | None = None
    fault: str = ""

    @property
    def title(self) -> str:
        return self.overview.name if self.overview else Path(self.file).stem

    @property
    def played(self) -> datetime | None:
        return _local(self.overview.at) if self.overview else None

    @property
    def copied(self) -> datetime | None:
        return _local(self.overview.copied_at) if self.overview else None


def campaign_cards(files: Mapping[str, Path]) -> list[CampaignCard]:
    """The latest played first, and those that cannot be read last."""
    cards = [_card(file, path) for file, path in files.items()]
    return sorted(cards, key=lambda card: card.overview.at if card.overview else "", reverse=True)


def _local(at: str) -> datetime | None:
    return datetime.fromisoformat(at).astimezone() if at else None


def _card(file: str, path: Path) -> CampaignCard:
    backups = [(shown(Path(b.path.name)), b.at, b.session) for b in automatic_backups(path)]
    try:
        return CampaignCard(file, path, backups, overview_of(path))
    except GreffeError as error:
        return CampaignCard(file, path, backups, fault=error.about(path))
