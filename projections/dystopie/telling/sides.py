"""Who fights whom. No sheet says so, and so it is read off the attacks."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.table import CharacterId


class Sides(Struct, frozen=True):
    """The player characters with their allies, and everyone else."""

    party: Sequence[CharacterId]
    foes: Sequence[CharacterId]

    @property
    def are_opposed(self) -> bool:
        return bool(self.party and self.foes)

    def among(self, group: Collection[CharacterId]) -> "Sides":
        return Sides([w for w in self.party if w in group], [w for w in self.foes if w in group])


def sides_of(
    table: DystopieTable, fighters: Sequence[CharacterId], attacks: Iterable[Attacked] = ()
) -> Sides:
    """An ally trades blows with an adversary, and with no player character."""
    duels = [pair for a in attacks for pair in ((a.who, a.target), (a.target, a.who))]
    players = {who for who in fighters if table.characters[who].is_player}
    hostile = {other for who, other in duels if who in players} - players
    party = players | {other for who, other in duels if who in hostile} - hostile
    return Sides([w for w in fighters if w in party], [w for w in fighters if w not in party])


def is_contested(table: DystopieTable) -> bool:
    """Whether the order of play still holds someone standing on each side."""
    fighters = table.fight.fighters if table.fight else []
    return sides_of(table, standing(table, fighters)).are_opposed


def standing(table: DystopieTable, group: Iterable[CharacterId]) -> list[CharacterId]:
    known = (table.characters[who] for who in group if who in table.characters)
    return [character.id for character in known if not character.is_down]
