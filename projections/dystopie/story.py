"""What a recap tells of Dystopie: a fight by its turning points, and what everything cost."""

from collections.abc import Iterator, Mapping, Sequence

from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.dystopie import drugs, fights, wounds
from greffe.domain.dystopie.points import PointsRestored, PointsSpent, Rested
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Attacked, Attempt, Defended, Outcome, Result
from greffe.domain.dystopie.sheet import NO_POINTS
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.log.events import Event
from greffe.projections.describe.rolls import roll_of
from greffe.projections.dystopie import labels
from greffe.projections.dystopie.entries import fight_end, spent_in, table_after
from greffe.projections.dystopie.turning_points import fells, turning_points
from greffe.projections.models.beats import Beat, Kind, Pin, capitalised, ended
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import N_, _, labelled, listing, plural

ACCENT = "#006b75"
INKS: Mapping[str, str] = {
    "spiritus": "#6242c4",
    "corpus": "#b07a00",
    "energie": ACCENT,
    "damage": "#b8154b",
}
TYPEFACE = "DejaVu Sans Mono"


def beats(moments: Sequence[Moment]) -> Iterator[Beat]:
    turning = turning_points(moments)
    for moment in moments:
        if moment.entry.find(SessionStarted):
            continue
        result = moment.entry.find(Result)
        if result and (moment.number in turning or _matters(result, moment)):
            yield _roll(result, moment, turning.get(moment.number, ""))
        if rested := tuple(event.who for event in moment.entry.all(Rested)):
            text = _("A rest for {names}.", names=listing(map(moment.name, rested)))
            yield Beat(Kind.EVENT, moment.number, text, rested)
        for event in moment.entry.events:
            if beat := _of_fights(event, moment) or _of_a_character(event, moment):
                yield beat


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


def threads(table: DystopieTable) -> list[str]:
    found = [_("The fight is not over.")] if table.fight else []
    for character in table.players:
        name = character.name
        if character.damage:
            found.append(_("{name} still carries {n} damage.", name=name, n=character.damage))
        if character.addictions:
            found.append(
                _("{name} depends on {drugs}.", name=name, drugs=listing(character.addictions))
            )
    return found


def _matters(result: Result, moment: Moment) -> bool:
    """Outside a fight every attack counts; within one, only what the table cared about."""
    if result.label or moment.entry.find(PowerUsed):
        return True
    if table_after(moment).fight:
        return False
    return isinstance(result, Attacked) or moment.entry.find(PointsSpent) is not None


def _roll(result: Result, moment: Moment, turning_point: str) -> Beat:
    name, who = moment.name(result.who), [result.who]
    won = isinstance(result, Attempt) and result.outcome is Outcome.SUCCESS
    if isinstance(result, Attacked):
        who.append(result.target)
        text = _attack(result, moment)
    elif isinstance(result, Defended):
        text = _(
            "{name} defends, with {successes}.",
            name=name,
            successes=labels.successes(result.successes),
        )
    else:
        text = _("{name} succeeds.", name=name) if won else _("{name} fails.", name=name)
    if used := moment.entry.find(PowerUsed):
        text = f"{_('{name} calls on {power}.', name=name, power=used.power)} {text}"
    subject = capitalised(result.label) or turning_point
    if not subject and not isinstance(result, Attacked):
        subject = result.pool.skill or result.pool.shares[0].name
    text = (labelled(subject, text) if subject else text) + _cost(moment)
    return Beat(Kind.ROLL, moment.number, text, tuple(who), roll=roll_of(moment))


def _attack(attack: Attacked, moment: Moment) -> str:
    if attack.damage:
        text = N_("{name} hits {target} for {damage} damage.")
    elif attack.outcome is Outcome.SUCCESS:
        text = N_("{name} hits {target}, and leaves no wound.")
    else:
        text = N_("{target} holds off {name}.") if attack.guard else N_("{name} misses {target}.")
    return _(
        text, name=moment.name(attack.who), target=moment.name(attack.target), damage=attack.damage
    )


def _cost(moment: Moment) -> str:
    spent = spent_in(moment)
    return " " + _("It costs {points}.", points=labels.points(spent)) if spent.total else ""


def _of_fights(event: Event, moment: Moment) -> Beat | None:
    match event:
        case fights.InitiativeRolled(fighters):
            fight = table_after(moment).running_fight()
            group = tuple(who for who in fight.fighters if who in {f.who for f in fighters})
            names = listing(map(moment.name, group))
            if len(group) < len(fight.order):
                return Beat(
                    Kind.EVENT, moment.number, _("The fight draws in {names}.", names=names), group
                )
            return Beat(
                Kind.EVENT,
                moment.number,
                _("A fight breaks out. In order: {names}.", names=names),
                group,
            )
        case fights.FightEnded(rounds):
            return Beat(Kind.EVENT, moment.number, fight_end(rounds))
        case wounds.Wounded(who) if fells(moment, who):
            text = _("{name} goes down.", name=moment.name(who))
            return Beat(Kind.TURN, moment.number, text, (who,), key=True)
    return None


def _of_a_character(event: Event, moment: Moment) -> Beat | None:
    match event:
        case fights.Acted(who, text=deed) | PointsRestored(who, why=deed):
            text = f"{moment.name(who)} — {ended(deed)}"
        case PowerUsed(who, power, label) if not moment.entry.find(Result):
            text = _("{name} calls on {power}.", name=moment.name(who), power=power)
            text = labelled(capitalised(label), text) if label else text
        case fights.Surged(who):
            text = _("{name} finds the strength to act again.", name=moment.name(who))
        case wounds.Wounded(who, damage) if not moment.entry.find(Attacked):
            text = _("{name} takes {damage} damage.", name=moment.name(who), damage=damage)
        case wounds.WoundIgnored(who):
            text = _("{name} shrugs off a wound.", name=moment.name(who))
        case wounds.Healed(who, damage) if damage:
            text = _("{name} recovers from {damage} damage.", name=moment.name(who), damage=damage)
        case drugs.Dosed(who, drug):
            text = _("{name} takes a dose of {drug}.", name=moment.name(who), drug=drug)
        case drugs.Weaned(who, drug):
            text = _("{name} gives up {drug}.", name=moment.name(who), drug=drug)
        case drugs.Addicted(who, drug):
            text = _("{name} can no longer do without {drug}.", name=moment.name(who), drug=drug)
            return Beat(Kind.TURN, moment.number, text, (who,), key=True)
        case _:
            return None
    return Beat(Kind.EVENT, moment.number, text + _cost(moment), (who,))
