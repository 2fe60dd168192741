"""The attacks on which a fight turned."""

from collections.abc import Iterator, Sequence

from greffe.domain.dystopie.fights import FightEnded
from greffe.domain.dystopie.points import PointsSpent
from greffe.domain.dystopie.rolls import Attacked
from greffe.projections.dystopie.entries import table_after
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import _

_Attack = tuple[Moment, Attacked]


def turning_points(moments: Sequence[Moment]) -> dict[int, str]:
    """Each one's entry, with what it was for the fight if that has a name."""
    found: dict[int, str] = {}
    for attacks in _fights(moments):
        for moment, attack in attacks:
            turned_by_defence = attack.need - attack.guard <= attack.successes < attack.need
            if turned_by_defence or fells(moment, attack.target) or moment.entry.find(PointsSpent):
                found[moment.number] = ""
        if hits := [(moment, attack) for moment, attack in attacks if attack.damage]:
            heaviest, _attack = max(hits, key=lambda hit: hit[1].damage)
            found[heaviest.number] = _("The heaviest blow")
            found[hits[0][0].number] = _("First blood")
    return found


def fells(moment: Moment, who: str) -> bool:
    return bool(moment.after.characters[who].is_down and not moment.before.characters[who].is_down)


def _fights(moments: Sequence[Moment]) -> Iterator[list[_Attack]]:
    attacks: list[_Attack] = []
    for moment in moments:
        if (attack := moment.entry.find(Attacked)) and table_after(moment).fight:
            attacks.append((moment, attack))
        elif moment.entry.find(FightEnded):
            yield attacks
            attacks = []
    yield attacks
