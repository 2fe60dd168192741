"""The names of the things that a pool and a blow are made of."""

from greffe.domain.dystopie.pools import Origin, Pool, Share
from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.sheet import Points, Reserve, UsualTest
from greffe.projections.text.language import _, plural
from greffe.projections.text.lines import term

RESERVES = {Reserve.SPIRITUS: "Spiritus", Reserve.CORPUS: "Corpus", Reserve.ENERGIE: "Énergie"}


def points(amounts: Points) -> str:
    return ", ".join(f"{n} {RESERVES[reserve]}" for reserve, n in amounts.named.items())


def successes(count: int) -> str:
    return plural("{n} success", "{n} successes", count)


def usual(test: UsualTest) -> str:
    return f"{test.characteristic} / {test.skill or _('untrained')}"


def pool(made: Pool) -> str:
    """`3 Agilité + 1 roleplay + 2 Corpus = 6 dice`."""
    shares = " ".join(term(share.count, _source(share)) for share in made.shares)
    size = plural("{n} die", "{n} dice", made.size)
    if made.size != sum(share.count for share in made.shares):
        size = _("{dice}, the least there can be", dice=size)
    return f"{shares.removeprefix('+ ')} = {size}"


def blow(attack: Attacked) -> str:
    """`1 margin + 3 Pistolet − 1 armour = 3`."""
    hit = attack.blow
    parts = [
        f"{attack.margin} {_('margin')}",
        (hit.weapon or not hit.power) and term(hit.weapon_damage, hit.weapon or _("bare hands")),
        hit.power and term(hit.power_damage, hit.power),
        hit.manoeuvre_damage and term(hit.manoeuvre_damage, attack.pool.shares[-1].name),
        hit.armour and term(-hit.armour, _("armour")),
    ]
    return f"{' '.join(part for part in parts if part)} = {attack.damage}"


def _source(share: Share) -> str:
    match share.origin:
        case Origin.EDGE:
            return _("roleplay")
        case Origin.POINTS:
            return next((name for r, name in RESERVES.items() if r == share.name), share.name)
        case Origin.WITHDRAWAL:
            return _("withdrawal ({drug})", drug=share.name)
        case Origin.GM:
            return _("the GM")
        case _:
            return share.name
