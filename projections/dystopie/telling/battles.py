"""A session's fights, and the attacks on which they turned."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec import Struct

from greffe.domain.campaign.scenes import Entered, Left
from greffe.domain.dystopie.fights import FightEnded, FighterLeft
from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.state import DystopieTable, Fight
from greffe.domain.dystopie.wounds import Wounded
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import table_after
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import _


class Battle(Struct, frozen=True):
    """As much of one fight as a session holds."""

    moments: Sequence[Moment]

    @property
    def is_resumed(self) -> bool:
        return fight_before(self.moments[0]) is not None

    @property
    def first_round(self) -> int:
        fight = fight_before(self.moments[0])
        return fight.round if fight else 1

    @property
    def end(self) -> FightEnded | None:
        return self.moments[-1].entry.find(FightEnded)

    @property
    def attacks(self) -> dict[int, Attacked]:
        return {m.number: attack for m in self.moments if (attack := m.entry.find(Attacked))}

    @property
    def fighters(self) -> list[CharacterId]:
        """All who were in it at some point, with or without an initiative."""
        states = (fight_before(m) or table_after(m).fight for m in self.moments)
        listed = [who for fight in states if fight for who in fight.fighters]
        drawn_in = [who for attack in self.attacks.values() for who in (attack.who, attack.target)]
        return list(dict.fromkeys(listed + drawn_in))

    @property
    def leavers(self) -> set[CharacterId]:
        """Those who left, and did not come back."""
        gone = set()
        for event in (event for moment in self.moments for event in moment.entry.events):
            match event:
                case Left(who) | FighterLeft(who):
                    gone.add(who)
                case Entered(who):
                    gone.discard(who)
        return gone


def battles(moments: Sequence[Moment]) -> Iterator[Battle]:
    """What is recorded between sessions is no part of a fight, unless it ends it."""
    during: list[Moment] = []
    for moment in moments:
        if moment.entry.find(FightEnded) or (table_after(moment).fight and moment.after.in_session):
            during.append(moment)
        if moment.entry.find(FightEnded):
            yield Battle(during)
            during = []
    if during:
        yield Battle(during)


def turning_points(battle: Battle) -> dict[int, str]:
    """Each one's name, by entry. Nothing is first or heaviest in a fight seen only in part."""
    hits = {number: attack.damage for number, attack in battle.attacks.items() if attack.damage}
    if battle.is_resumed or not hits:
        return {}
    found, most = {}, max(hits.values())
    heaviest, *rivals = (number for number, damage in hits.items() if damage == most)
    if battle.end and not rivals:
        found[heaviest] = _("The heaviest blow")
    first = next(moment.number for moment in battle.moments if moment.entry.find(Wounded))
    return found | {first: _("First blood")}


def fight_before(moment: Moment) -> Fight | None:
    return cast(DystopieTable, moment.before).fight


def fells(moment: Moment, who: CharacterId) -> bool:
    return bool(moment.after.characters[who].is_down and not moment.before.characters[who].is_down)


def is_parried(attack: Attacked) -> bool:
    """Whether it would have hit, but for the defence."""
    return attack.need - attack.guard <= attack.successes < attack.need
