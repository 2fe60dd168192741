"""The pieces that many sentences share."""

from greffe.domain.dystopie.sheet import Points
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import spent_in
from greffe.projections.dystopie.labels import RESERVES
from greffe.projections.moments import Moment
from greffe.projections.text.language import N_, _, listing, plural, varied
from greffe.projections.wording.sheets import points_of


def damage(amount: int) -> str:
    return plural("{n} point of damage", "{n} points of damage", amount)


def points(amounts: Points) -> str:
    return listing(points_of(RESERVES[reserve], n) for reserve, n in amounts.named.items())


def cost(moment: Moment, who: CharacterId) -> str:
    if not (spent := spent_in(moment)).total:
        return ""
    text = varied(
        moment.number, N_("It costs {name} {points}."), N_("{name} spends {points} on it.")
    )
    return _(text, name=moment.name(who), points=points(spent))


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
