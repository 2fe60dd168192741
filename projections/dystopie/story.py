"""What a recap tells of Dystopie: its fights, and what everything cost."""

from collections.abc import Iterator, Mapping, Sequence

from greffe.domain.dystopie import drugs, wounds
from greffe.domain.dystopie.points import PointsSpent
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.sheet import NO_POINTS
from greffe.domain.dystopie.state import DystopieTable
from greffe.projections.dystopie import labels
from greffe.projections.dystopie.telling import endings, fights, runs
from greffe.projections.dystopie.telling.battles import battles, turning_points
from greffe.projections.dystopie.telling.phrases import damage
from greffe.projections.dystopie.telling.sides import is_contested
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Pin
from greffe.projections.text.language import _, listing, plural

ACCENT = "#006b75"
INKS: Mapping[str, str] = {
    "spiritus": "#6242c4",
    "corpus": "#b07a00",
    "energie": ACCENT,
    "damage": "#b8154b",
}
TYPEFACE = "DejaVu Sans Mono"


def beats(moments: Sequence[Moment]) -> Iterator[Beat]:
    """The recap sorts them by entry, and those of one entry stay in this order."""
    fought = list(battles(moments))
    turning = {number: name for b in fought for number, name in turning_points(b).items()}
    for battle in fought:
        yield from fights.openings(battle)
    yield from fights.with_rounds(runs.told(moments, turning), fought)
    for battle in fought:
        yield from endings.ending(battle, recalled=battle is fought[-1])


def pins(moment: Moment) -> Iterator[Pin]:
    for event in moment.entry.events:
        match event:
            case wounds.Wounded(who):
                yield Pin(who, "✕", _("wound"))
            case PowerUsed(who):
                yield Pin(who, "◆", _("power"))
            case drugs.Dosed(who):
                yield Pin(who, "●", _("dose"))


def tally(moments: Sequence[Moment], who: str) -> list[str]:
    spent, dealt, taken, doses = NO_POINTS, 0, 0, 0
    for event in (event for moment in moments for event in moment.entry.events):
        match event:
            case PointsSpent() if event.who == who:
                spent = spent.plus(event.points)
            case Attacked() if event.who == who:
                dealt += event.damage
            case wounds.Wounded() if event.who == who:
                taken += 1
            case drugs.Dosed() if event.who == who:
                doses += 1
    figures = (
        spent.total and _("spent {points}", points=labels.points(spent)),
        dealt and _("dealt {n} damage", n=dealt),
        taken and plural("{n} wound", "{n} wounds", taken),
        doses and plural("{n} dose", "{n} doses", doses),
    )
    return [figure for figure in figures if figure]


def threads(table: DystopieTable, moments: Sequence[Moment]) -> list[str]:
    goes_on = is_contested(table) and not any(b.is_over for b in list(battles(moments))[-1:])
    found = [_("The fight is not over.")] if goes_on else []
    for character in table.players:
        name = character.name
        if character.damage:
            found.append(
                _("{name} still carries {damage}.", name=name, damage=damage(character.damage))
            )
        if character.addictions:
            found.append(
                _("{name} depends on {drugs}.", name=name, drugs=listing(character.addictions))
            )
    return found
