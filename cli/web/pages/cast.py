"""The characters' cards, which every player's page shows."""

from greffe.cli.web.pages.kept import Kept
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.wording import sheets
from greffe.projections.wording.cards import Card

_CARDS = Kept()


def card_of(table: AnyTable, who: CharacterId) -> Card:
    """Worded once for all who see this table."""
    return _CARDS.made(table, who, None, lambda: sheets.card_of(table, table.characters[who]))
