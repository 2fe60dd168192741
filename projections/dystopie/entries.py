"""The events of Dystopie, in words."""

from collections.abc import Iterator
from functools import reduce
from typing import cast

from greffe.domain.dystopie import catalogue, drugs, fights, wounds
from greffe.domain.dystopie.points import PointsRestored, PointsSpent, Rested
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import (
    Attacked,
    Attempt,
    Defend,
    Defended,
    Outcome,
    Result,
    RollTest,
)
from greffe.domain.dystopie.sheet import NO_POINTS, Points
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.log.events import Event
from greffe.projections.dystopie import labels
from greffe.projections.dystopie.catalogue import describe
from greffe.projections.moments import Moment
from greffe.projections.text.language import _, labelled, plural
from greffe.projections.text.lines import Line, Tone, dotted, signed, term
from greffe.projections.wording.dice import Die, RollView
from greffe.projections.wording.games import Flash


def roll(moment: Moment) -> RollView | None:
    if initiative := moment.entry.find(fights.InitiativeRolled):
        return _initiative(initiative, moment)
    if (result := moment.entry.find(Result)) is None:
        return None
    pool = result.pool
    kind, opponent, need, outcome = "defence", None, None, None
    name, verdict, tone = moment.name(result.who), _("defence"), Tone.MIXED
    total = f"≤ {pool.threshold} → {labels.successes(result.successes)}"
    keys: dict[str, object] = {"threshold": pool.threshold, "successes": result.successes}
    if isinstance(result, Attempt):
        kind, need, outcome = "test", result.need, result.outcome.value
        won = result.outcome is Outcome.SUCCESS
        verdict, tone = (_("success"), Tone.GOOD) if won else (_("failure"), Tone.BAD)
        total = _("{successes} for {need} needed", successes=total, need=need)
        keys |= {"need": need, "margin": result.margin, "outcome": outcome}
        if isinstance(result, Attacked):
            kind, opponent = "attack", result.target
            name, verdict = f"{name} → {moment.name(opponent)}", _("hit") if won else _("miss")
            keys |= {"guard": result.guard, "damage": result.damage}
    if used := moment.entry.find(PowerUsed):
        keys["power"] = used.power
    return RollView(
        kind=kind,
        who=(result.who,),
        name=name,
        subject=f"{pool.shares[0].name} / {pool.skill or _('untrained')}",
        label=result.label,
        opponent=opponent,
        dice=tuple(
            Die(face, face <= pool.threshold, moment.number, place)
            for place, face in enumerate(result.dice)
        ),
        sum=total,
        verdict=verdict,
        tone=tone,
        total=result.successes,
        target=need,
        outcome=outcome,
        keys=keys,
    )


def called(test: RollTest, moment: Moment) -> str:
    circumstances = [
        plural("{n} success needed", "{n} successes needed", test.need),
        test.edge and _("roleplay"),
        test.extra != 0 and labelled(_("dice from the GM"), signed(test.extra)),
        test.manoeuvre,
    ]
    subject = f"{test.characteristic} / {test.skill or _('untrained')}"
    return dotted(subject, test.label, ", ".join(text for text in circumstances if text))


def tell(event: Event, moment: Moment) -> Iterator[Line]:
    if isinstance(event, Result):
        yield from _workings(event, moment)
    elif line := _of_fights(event, moment) or _of_a_character(event, moment):
        yield line
    else:
        match event:
            case (
                catalogue.ManoeuvreDefined(name, item)
                | catalogue.PowerDefined(name, item)
                | catalogue.DrugDefined(name, item)
            ):
                yield Line(describe(name, item))


def flashes(moment: Moment) -> Iterator[Flash]:
    """A fall comes with its wound, or else once the choice to defend is closed."""
    before, after = moment.before.characters, moment.after.characters
    at_risk = [wound.who for wound in moment.entry.all(wounds.Wounded)]
    if not moment.entry.rewind:
        at_risk += (who for who, character in before.items() if character.open_attacks)
    elif isinstance(late := moment.entry.command, Defend) and not _passes_a_turn(moment):
        at_risk.append(late.who)
    for who in dict.fromkeys(at_risk):
        if (
            after[who].is_player
            and after[who].is_down
            and not (who in before and before[who].is_down)
        ):
            yield Flash(_("{name} is down", name=after[who].name), befalls=who)


def _passes_a_turn(correction: Moment) -> bool:
    """Whether it goes back further than this turn, so that the fall has had its flash."""
    events = (event for step in correction.steps for event in step.entry.events)
    return any(isinstance(event, fights.TurnPassed | fights.FightEnded) for event in events)


def keys(moment: Moment) -> dict[str, object]:
    """After a fight's end, the keys are still there, with nothing in them."""
    table = table_after(moment)
    return fight_keys(table) if table.fight or moment.entry.find(fights.FightEnded) else {}


def table_after(moment: Moment) -> DystopieTable:
    return cast(DystopieTable, moment.after)


def spent_in(moment: Moment) -> Points:
    """An entry may pay both for a power and for dice."""
    return reduce(Points.plus, (event.points for event in moment.entry.all(PointsSpent)), NO_POINTS)


def fight_keys(table: DystopieTable) -> dict[str, object]:
    if (fight := table.fight) is None:
        return {"order": [], "turn": None, "round": None}
    return {
        "order": [table.characters[who].name for who in fight.fighters],
        "turn": table.characters[fight.turn].name,
        "round": fight.round,
    }


def _initiative(event: fights.InitiativeRolled, moment: Moment) -> RollView:
    faces = [fighter.initiative - fighter.velocity for fighter in event.fighters]
    return RollView(
        kind="initiative",
        who=tuple(fighter.who for fighter in event.fighters),
        subject=_("Initiative"),
        dice=tuple(Die(face, True, moment.number, place) for place, face in enumerate(faces)),
        keys={"initiatives": [fighter.initiative for fighter in event.fighters]},
    )


def _workings(result: Result, moment: Moment) -> Iterator[Line]:
    if len(result.pool.shares) > 1 or isinstance(result, Attacked):
        yield Line(labelled(_("Pool"), labels.pool(result.pool)), Tone.QUIET)
    if isinstance(result, Defended) and result.successes:
        text = _("The next attack this round needs {count} more.", count=result.successes)
        yield Line(text, Tone.QUIET)
    if isinstance(result, Attacked):
        if result.guard:
            need = f"{result.need - result.guard} {term(result.guard, _('defence'))}"
            yield Line(labelled(_("Successes needed"), f"{need} = {result.need}"), Tone.QUIET)
        if result.outcome is Outcome.SUCCESS:
            yield Line(labelled(_("Damage"), labels.blow(result)))


def _of_fights(event: Event, moment: Moment) -> Line | None:
    table = table_after(moment)
    match event:
        case fights.InitiativeRolled():
            fight = table.running_fight()
            order = ", ".join(
                f"{moment.name(f.who)} {f.initiative} ({f.initiative - f.velocity}+{f.velocity})"
                for f in fight.order
            )
            return Line(dotted(labelled(_("Order"), order), _turn(moment.name(fight.turn))))
        case fights.TurnPassed(who, number):
            heading = round_heading(number, moment.name(who))
            down = table.characters[who].is_down and _("down")
            return Line(dotted(heading, down), Tone.HEADING)
        case fights.FightEnded(rounds):
            return Line(fight_end(rounds), Tone.HEADING)
    return None


def round_heading(number: int, playing: str) -> str:
    return dotted(_("Round {number}", number=number), _turn(playing))


def fight_end(rounds: int) -> str:
    return plural("The fight ends in round {n}.", "The fight ends after {n} rounds.", rounds)


def _turn(name: str) -> str:
    return _("{name} to play", name=name)


def _of_a_character(event: Event, moment: Moment) -> Line | None:
    tone = Tone.PLAIN
    match event:
        case PointsSpent(who) if event == moment.entry.find(PointsSpent):
            text = _moved(moment, who, NO_POINTS.plus(spent_in(moment), -1))
        case Rested(who, points):
            text = dotted(_("rest"), _moved(moment, who, points))
        case PointsRestored(who, points, why):
            text = dotted(_moved(moment, who, points), why)
        case fights.Acted(who, action, deed):
            simple = action is fights.ActionKind.SIMPLE
            text = labelled(_("simple action") if simple else _("complex action"), deed)
        case fights.Surged(who):
            text = _("one more complex action this round")
        case fights.Delayed(who, after):
            text = _("delays, and plays after {name}", name=moment.name(after))
        case fights.FighterLeft(who):
            text = _("leaves the fight")
        case PowerUsed(who, power, label):
            text = dotted(labelled(_("power"), power), label)
        case wounds.Wounded(who, damage):
            text, tone = dotted(_("a wound of {n}", n=damage), _damage(moment, who)), Tone.BAD
        case wounds.WoundIgnored(who, damage=damage):
            text = dotted(_("ignores a wound of {n}", n=damage), _damage(moment, who))
        case wounds.Healed(who):
            text, tone = dotted(_("healing"), _damage(moment, who)), Tone.GOOD
        case drugs.Dosed(who, drug, dose, scenes):
            lasts = plural("for this scene", "for {n} scenes", scenes)
            text = dotted(_("{drug}, dose {dose}", drug=drug, dose=dose), lasts)
        case drugs.Addicted(who, drug):
            text, tone = labelled(_("ADDICTION"), drug), Tone.ALARM
        case drugs.Weaned(who, drug):
            text = labelled(_("weaning"), drug)
        case drugs.WoreOff(who, drug):
            text = _("{drug} wears off", drug=drug)
        case _:
            return None
    return Line(dotted(moment.name(who), text), tone, who=who)


def _moved(moment: Moment, who: str, points: Points) -> str:
    """A reserve may have been sealed until this entry, or still be."""
    after, moves = moment.after.characters[who], []
    for reserve, gain in points.named.items():
        left = after.points.of(reserve)
        move = f"{left - gain} → {left}" if after.knows(reserve.field) else f"{gain:+}"
        moves.append(f"{labels.RESERVES[reserve]} {move}")
    return ", ".join(moves) or _("no point regained")


def _damage(moment: Moment, who: str) -> str:
    before, after = moment.before.characters[who], moment.after.characters[who]
    health = f"/{after.sheet.health}" if after.sheet.health else ""
    return f"{_('Damage')} {before.damage} → {after.damage}{health}"
