"""The pieces that many sentences share."""

from collections.abc import Iterable, Sequence

from greffe.domain.dystopie.sheet import Points
from greffe.domain.table import CharacterId
from greffe.projections.describe.runs import company
from greffe.projections.dystopie.entries import spent_in
from greffe.projections.dystopie.labels import RESERVES
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import N_, _, listing, plural
from greffe.projections.text.variety import varied


def names(moment: Moment, group: Iterable[CharacterId]) -> str:
    """In the order of the cast and not of play, so that a group stays together."""
    named = set(group)
    return company(
        character.name for character in moment.after.characters.values() if character.id in named
    )


def damage(amount: int) -> str:
    return plural("{n} point of damage", "{n} points of damage", amount)


def points(amounts: Points) -> str:
    return listing(
        plural("{n} point of {reserve}", "{n} points of {reserve}", n, reserve=RESERVES[reserve])
        for reserve, n in amounts.named.items()
    )


def cost(moment: Moment, who: CharacterId) -> str:
    if not (spent := spent_in(moment)).total:
        return ""
    text = varied(
        moment.number, N_("It costs {name} {points}."), N_("{name} spends {points} on it.")
    )
    return _(text, name=moment.name(who), points=points(spent))


def others(run: Sequence[Moment]) -> tuple[int, ...]:
    """The entries that a beat tells `also`, when it folds a run into its first."""
    return tuple(moment.number for moment in run[1:])


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
