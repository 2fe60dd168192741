"""A session's fights, and the attacks on which they turned."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import cast

from msgspec import Struct

from greffe.domain.campaign.scenes import Entered, Left
from greffe.domain.dystopie.fights import FightEnded, FighterLeft, InitiativeRolled
from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.state import DystopieTable, Fight
from greffe.domain.dystopie.wounds import Wounded
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import table_after
from greffe.projections.dystopie.telling.sides import Sides, is_contested, sides_of, standing
from greffe.projections.moments import Moment
from greffe.projections.text.language import _


class Battle(Struct, frozen=True):
    """As much of one fight as a session holds, up to the moment that decides it."""

    moments: Sequence[Moment]
    is_over: bool

    @property
    def is_resumed(self) -> bool:
        return fight_before(self.moments[0]) is not None

    @property
    def first_round(self) -> int:
        fight = fight_before(self.moments[0])
        return fight.round if fight else 1

    @property
    def last_round(self) -> int:
        last = self.moments[-1]
        return (fight_before(last) or table_after(last).running_fight()).round

    @property
    def is_idle(self) -> bool:
        """Whether it was only left running from the last session."""
        return not any(map(_is_hostile, self.moments))

    @property
    def attacks(self) -> dict[int, Attacked]:
        return {m.number: attack for m in self.moments if (attack := m.entry.find(Attacked))}

    @property
    def sides(self) -> Sides:
        """All who were in it at some point, with or without an initiative, but no bodies."""
        tables = [table_before(self.moments[0]), *map(table_after, self.moments)]
        listed = [w for t in tables if t.fight for w in standing(t, t.fight.fighters)]
        attacks = self.attacks.values()
        drawn_in = [who for attack in attacks for who in (attack.who, attack.target)]
        return sides_of(tables[-1], list(dict.fromkeys(listed + drawn_in)))

    def departures(self) -> Iterator[frozenset[CharacterId]]:
        """After each moment, those who have left and not come back."""
        gone: frozenset[CharacterId] = frozenset()
        for moment in self.moments:
            for event in moment.entry.events:
                match event:
                    case Left(who) | FighterLeft(who):
                        gone |= {who}
                    case Entered(who):
                        gone -= {who}
            yield gone


def battles(moments: Sequence[Moment]) -> Iterator[Battle]:
    """A fight that an earlier session decided is not taken up again, unless someone strikes."""
    for during in _fights(moments):
        before = table_before(during[0])
        is_settled = before.fight and not is_contested(before)
        fought = list(dropwhile(lambda m: not _is_hostile(m), during)) if is_settled else during
        if fought:
            yield _until_decided(Battle(fought, is_over=bool(fought[-1].entry.find(FightEnded))))


def turning_points(battle: Battle) -> dict[int, str]:
    """Each one's name, by entry. Nothing is first or heaviest in a fight seen only in part."""
    hits = {number: attack.damage for number, attack in battle.attacks.items() if attack.damage}
    if battle.is_resumed or not hits:
        return {}
    found, most = {}, max(hits.values())
    heaviest, *rivals = (number for number, damage in hits.items() if damage == most)
    if battle.is_over and not rivals:
        found[heaviest] = _("The heaviest blow")
    first = next(moment.number for moment in battle.moments if moment.entry.find(Wounded))
    return found | {first: _("First blood")}


def table_before(moment: Moment) -> DystopieTable:
    return cast(DystopieTable, moment.before)


def fight_before(moment: Moment) -> Fight | None:
    return table_before(moment).fight


def fells(moment: Moment, who: CharacterId) -> bool:
    return bool(
        moment.after.characters[who].is_overcome and not moment.before.characters[who].is_overcome
    )


def is_parried(attack: Attacked) -> bool:
    """Whether it would have hit, but for the defence."""
    return attack.need - attack.guard <= attack.successes < attack.need


def _fights(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """What is recorded between sessions is no part of a fight, unless it ends it."""
    during: list[Moment] = []
    for moment in moments:
        if moment.entry.find(FightEnded) or (table_after(moment).fight and moment.after.in_session):
            during.append(moment)
        if moment.entry.find(FightEnded):
            yield during
            during = []
    if during:
        yield during


def _until_decided(battle: Battle) -> Battle:
    """It is over once the blows have stopped and one side has nobody left, ended or not."""
    sides, moments = battle.sides, battle.moments
    decided = [
        not sides.among(
            standing(table_after(moment), {*sides.party, *sides.foes} - gone)
        ).are_opposed
        for moment, gone in zip(moments, battle.departures(), strict=True)
    ]
    if not sides.are_known or not (battle.is_over or decided[-1]):
        return battle
    last_blow = max((n for n, moment in enumerate(moments) if _is_hostile(moment)), default=0)
    end = next((n for n in range(last_blow, len(moments)) if decided[n]), len(moments))
    return Battle(moments[: end + 1], is_over=True)


def _is_hostile(moment: Moment) -> bool:
    return any(isinstance(e, InitiativeRolled | Attacked | Wounded) for e in moment.entry.events)
