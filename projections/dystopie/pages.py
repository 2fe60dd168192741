"""Dystopie on a page, where its words differ from a terminal's."""

from collections.abc import Mapping
from enum import Enum
from typing import cast

from greffe.domain.dystopie import fights, wounds
from greffe.domain.dystopie.notices import DystopieWhy
from greffe.domain.dystopie.rolls import Attacked, Outcome, Result
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.log.events import Event
from greffe.projections.dystopie import audit, labels
from greffe.projections.moments import Moment
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.dice import RollView

WORDS: Mapping[Enum, str] = {DystopieWhy.NOT_ATTACKED: N_("That was no attack on {name}.")}

RULES: Mapping[str, str] = {
    "untrained-skill": N_("The score of an untrained test"),
    "margin": N_("The margin of a success"),
    "rest-points": N_("Points for each step of rest"),
    "superficial-wound": N_("The worst superficial wound"),
    "withdrawal-dice": N_("Dice lost in withdrawal"),
    "skip-fallen": N_("The fallen lose their turn"),
}


def measure(roll: RollView) -> str:
    if roll.total is None:
        return ""
    successes = labels.successes(roll.total)
    if roll.target is None:
        return successes
    return _("{successes} for {need} needed", successes=successes, need=roll.target)


def terms(moment: Moment) -> list[tuple[str, str]]:
    attack = moment.entry.find(Attacked)
    if attack and attack.outcome is Outcome.SUCCESS:
        return [*audit.terms(moment), (_("Damage"), labels.blow(attack))]
    return audit.terms(moment)


def tell(event: Event, moment: Moment) -> list[Line] | None:
    match event:
        case Result():
            return []
        case fights.InitiativeRolled(fighters=rolled):
            # In the order of their dice. The board has the order of play.
            return [Line(", ".join(f"{moment.name(one.who)} ({one.initiative})" for one in rolled))]
        case fights.TurnPassed(who, number):
            turn = Line(_("{name} to play", name=moment.name(who)))
            if number == cast(DystopieTable, moment.before).running_fight().round:
                return [turn]
            return [Line(_("Round {number}", number=number), Tone.HEADING), turn]
        case wounds.Wounded(who, damage):
            was, now = moment.before.characters[who], moment.after.characters[who]
            wound = Line(dotted(now.name, _("a wound of {n}", n=damage)), Tone.BAD, who=who)
            fall = Line(_("{name} is down", name=now.name), Tone.ALARM, who=who)
            return [wound, fall] if now.is_down and not was.is_down else [wound]
    return None
