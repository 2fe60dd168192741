"""What a recap shows of Dystopie: each attack with its defence, its fights, what it all cost."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from greffe.domain.dystopie import drugs, fights, wounds
from greffe.domain.dystopie.points import PointsRestored, PointsSpent, Rested
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Attacked, Defended, Outcome, Result, Tested
from greffe.domain.dystopie.sheet import NO_POINTS
from greffe.domain.dystopie.state import DystopieTable
from greffe.projections.dystopie import entries, labels
from greffe.projections.dystopie.battles import Battle, battles, fallen, is_contested, round_of
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, Move, Pin, Throw
from greffe.projections.recap.mechanics import as_logged, moves, throw
from greffe.projections.text.language import _, labelled, listing, plural
from greffe.projections.text.lines import Tone
from greffe.projections.wording.dice import RollView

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
    fought, defences = list(battles(moments)), _defences(moments)
    answered = {defence.number for found in defences.values() for defence in found}
    rolls = {m.number: roll for m in moments if (roll := entries.roll(m))}
    alone = {number: roll for number, roll in rolls.items() if number not in answered}
    for battle in fought:
        yield from _rounds(battle, alone)
    for moment in moments:
        if moment.number in alone:
            yield _roll(moment, defences.get(moment.number, []), rolls)
        yield from _events(moment)
        yield from _falls(moment)
    yield from (battle.beat for battle in fought)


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
        if character.addictions:
            found.append(
                _("{name} depends on {drugs}.", name=name, drugs=listing(character.addictions))
            )
    return found


def _defences(moments: Sequence[Moment]) -> dict[int, list[Moment]]:
    """For each attack, the defences that it met in its own scene."""
    met: dict[int, list[Moment]] = {}
    waiting: dict[str, list[Moment]] = defaultdict(list)
    for moment in moments:
        table = entries.table_after(moment)
        if defence := moment.entry.find(Defended):
            waiting[defence.who].append(moment)
        elif attack := moment.entry.find(Attacked):
            target, scene = attack.target, _scene(moment, attack.who)
            met[moment.number] = [m for m in waiting.pop(target, ()) if _scene(m, target) == scene]
        elif moment.entry.command.plays:
            for who in waiting.keys() - table.guards.keys():
                del waiting[who]
    return met


def _scene(moment: Moment, who: str) -> int:
    return (moment.after.scene_of(who) or moment.after.scene).entry


def _rounds(battle: Battle, rolls: Mapping[int, RollView]) -> Iterator[Beat]:
    """A round is named at its first roll."""
    named = None
    for moment in battle.moments:
        if (roll := rolls.get(moment.number)) and round_of(moment) != named:
            named = round_of(moment)
            yield Beat(Kind.ROUND, moment.number, _("Round {number}", number=named), roll.who)


def _roll(moment: Moment, defences: Sequence[Moment], rolls: Mapping[int, RollView]) -> Beat:
    roll, entry = rolls[moment.number], moment.entry
    hurt = [wound.who for wound in entry.all(wounds.Wounded)]
    is_telling = any(
        moment.after.characters[who].is_player or moment.after.characters[who].is_overcome
        for who in hurt
    )
    test = entry.find(Tested)
    is_hard = test and (test.need > 1 or entries.spent_in(moment).total)
    matters = roll.label or entry.find(PowerUsed) or is_telling or is_hard
    return Beat(
        Kind.ROLL if matters else Kind.MINOR,
        moment.number,
        who=roll.who,
        throws=tuple(_throw(one, rolls[one.number]) for one in (moment, *defences)),
        moves=tuple(move for who in hurt for move in _damage(moment, who)) if matters else (),
        also=tuple(defence.number for defence in defences),
    )


def _throw(moment: Moment, roll: RollView) -> Throw:
    entry = moment.entry
    if initiative := entry.find(fights.InitiativeRolled):
        fighters = initiative.fighters
        order = sorted(range(len(fighters)), key=lambda n: -fighters[n].initiative)
        scores = (f"{moment.name(fighters[n].who)} ({fighters[n].initiative})" for n in order)
        if len(roll.dice) == len(order):
            roll = replace(roll, dice=tuple(roll.dice[n] for n in order))
        return throw(moment, roll, ", ".join(scores))
    details = [used.power for used in entry.all(PowerUsed)]
    if attack := entry.find(Attacked):
        # The weapon says more than the skill, and the wound more than the margin.
        roll = replace(roll, subject=attack.blow.weapon or roll.subject)
        hits = attack.outcome is Outcome.SUCCESS
        if moment.after.characters[attack.target].is_player:
            roll = replace(roll, tone=Tone.BAD if hits else Tone.GOOD)
        if hits:
            details.append(_("a wound of {n}", n=attack.damage) if attack.damage else _("no wound"))
    if (spent := entries.spent_in(moment)).total:
        details.append(_("spent {points}", points=labels.points(spent)))
    return throw(moment, roll, *details)


def _events(moment: Moment) -> Iterator[Beat]:
    """All that no roll's card shows."""
    number, is_roll = moment.number, bool(moment.entry.find(Result))
    for event in moment.entry.events:
        match event:
            case wounds.Wounded(who) | wounds.Healed(who) if not is_roll:
                if moved := tuple(_damage(moment, who)):
                    label = _("Healing") if isinstance(event, wounds.Healed) else _("A wound")
                    yield Beat(Kind.MOVE, number, "", (who,), label, moves=moved)
            case fights.Acted(who, text=deed):
                yield Beat(Kind.NOTE, number, deed, (who,), moment.name(who))
            case drugs.Addicted(who, drug):
                text = _("{name} now depends on {drug}.", name=moment.name(who), drug=drug)
                yield Beat(Kind.TURN, number, text, (who,), key=True)
            case PowerUsed() if not is_roll:
                yield from as_logged(event, moment)
            case Rested() | PointsRestored() | wounds.WoundIgnored():
                yield from as_logged(event, moment)
            case drugs.Dosed() | drugs.Weaned() | fights.Surged():
                yield from as_logged(event, moment)


def _falls(moment: Moment) -> Iterator[Beat]:
    """An adversary's name may stand for many, so no verb agrees with it."""
    for who in fallen(moment):
        character = moment.after.characters[who]
        if character.is_player:
            text = _("{name} is down", name=character.name) + "."
        else:
            text = labelled(_("Down"), character.name)
        yield Beat(Kind.TURN, moment.number, text, (who,), key=character.is_player)


def _damage(moment: Moment, who: str) -> Iterator[Move]:
    return (move for move in moves(moment.before, moment.after, who) if move.meter.key == "damage")
