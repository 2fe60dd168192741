"""Who fights whom. No sheet says so, and so it is read off the attacks."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from greffe.domain.basics.names import numbered
from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.table import CharacterId


class Sides(Struct, frozen=True):
    """The player characters with their allies, and everyone else.

    Of the `foes`, those who are `doubtful` have shown no side, and are never said to have one.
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


def sides_of(
    table: DystopieTable, fighters: Sequence[CharacterId], attacks: Iterable[Attacked] = ()
) -> Sides:
    """A foe trades blows with the party, and an ally with a foe. A group is on one side."""
    duels = [pair for a in attacks for pair in ((a.who, a.target), (a.target, a.who))]
    players = {who for who in fighters if table.characters[who].is_player}
    groups = {w: numbered(table.characters[w].name)[0] for w in fighters if w not in players}

    def opposing(side: set[CharacterId]) -> set[CharacterId]:
        met = {groups.get(other) for who, other in duels if who in side}
        return {who for who, group in groups.items() if group in met} - side

    hostile = set(groups) if len(set(groups.values())) == 1 else opposing(players)
    party = players | opposing(hostile)
    hostile |= opposing(party)
    foes = [who for who in fighters if who not in party]
    return Sides([w for w in fighters if w in party], foes, [w for w in foes if w not in hostile])


def is_contested(table: DystopieTable) -> bool:
    """Whether the order of play still holds someone standing on each side."""
    fighters = table.fight.fighters if table.fight else []
    return sides_of(table, standing(table, fighters)).are_opposed


def standing(table: DystopieTable, group: Iterable[CharacterId]) -> list[CharacterId]:
    known = (table.characters[who] for who in group if who in table.characters)
    return [character.id for character in known if not character.is_overcome]
