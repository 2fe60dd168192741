"""The characters' cards, which every player's page shows."""

from greffe.domain.table import AnyCharacter, AnyTable
from greffe.projections.text.language import spoken
from greffe.projections.wording import sheets
from greffe.projections.wording.cards import Card

_REMEMBERED = 256
_CARDS: dict[tuple[int, int, str], tuple[AnyTable, AnyCharacter, Card]] = {}


def card_of(table: AnyTable, character: AnyCharacter) -> Card:
    """Worded once for all who see this very table. The GM's, with its seals lifted, is another."""
    key = (id(table), id(character), spoken())
    if (known := _CARDS.get(key)) is None:
        if len(_CARDS) >= _REMEMBERED:
            _CARDS.clear()
        # Both are kept, so that no other object takes their ids.
        known = _CARDS[key] = (table, character, sheets.card_of(table, character))
    return known[2]
