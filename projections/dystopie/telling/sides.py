"""Who fights whom, as the sheets say."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.table import CharacterId, Side


class Sides(Struct, frozen=True):
    """The player characters with their allies, and everyone else.

    Of the `foes`, those who are `doubtful` have no side on their sheet, and are given none.
    """

    party: Sequence[CharacterId]
    foes: Sequence[CharacterId]
    doubtful: Sequence[CharacterId]

    @property
    def are_opposed(self) -> bool:
        return bool(self.party and self.foes)

    @property
    def known_foes(self) -> list[CharacterId]:
        return [who for who in self.foes if who not in self.doubtful]

    @property
    def are_known(self) -> bool:
        return bool(self.party and self.known_foes)

    def among(self, group: Collection[CharacterId]) -> "Sides":
        return Sides(*([who for who in side if who in group] for side in astuple(self)))


def sides_of(table: DystopieTable, fighters: Sequence[CharacterId]) -> Sides:
    sides = {who: table.characters[who].side for who in fighters}
    party = [who for who, side in sides.items() if side in (Side.PARTY, Side.ALLY)]
    foes = [who for who in sides if who not in party]
    return Sides(party, foes, [who for who in foes if sides[who] is None])


def is_contested(table: DystopieTable) -> bool:
    """Whether the order of play still holds someone standing on each side."""
    fighters = table.fight.fighters if table.fight else []
    return sides_of(table, standing(table, fighters)).are_opposed


def standing(table: DystopieTable, group: Iterable[CharacterId]) -> list[CharacterId]:
    known = (table.characters[who] for who in group if who in table.characters)
    return [character.id for character in known if not character.is_overcome]
