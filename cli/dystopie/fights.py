"""The course of a fight: `fight`, `next`, `act` and `surge`."""

from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.dystopie.points import PointOptions
from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.parameters import Dice, Group, Text, Who, argument, faces, flag, one_of
from greffe.cli.grammar.verb import Verbs
from greffe.domain.dystopie import fights
from greffe.domain.dystopie.fights import Action
from greffe.projections.text.language import N_, _

verbs = Verbs()

_ACTIONS = {**{action.value: action for action in Action}, "complexe": Action.COMPLEX}


@verbs.recording(
    "fight",
    N_("Roll initiative, one die each in the order named. During a fight, for latecomers."),
    "fight kade nyx milicien --dice 8,6,2",
)
def fight(
    desk: Desk,
    group: Group = None,
    dice: Dice = None,
    end: Annotated[bool, flag("--end", N_("End the fight."))] = False,
) -> Outcome:
    if end and (group or dice):
        raise UsageError(_("--end takes no names and no dice. To take one fighter out, use: leave"))
    return fights.EndFight() if end else fights.RollInitiative(desk.group(group), dice=faces(dice))


@verbs.recording("next", N_("Pass to the next fighter's turn."), "next")
def next_turn(desk: Desk) -> Outcome:
    return fights.NextTurn()


@verbs.recording(
    "act", N_("Record an action that needs no roll."), N_('act kade simple "dives behind the van"')
)
def act(
    desk: Desk, who: Who, action: Annotated[str, argument("|".join(Action))], text: Text
) -> Outcome:
    return fights.Act(desk.who(who), one_of(action, _ACTIONS, "act"), text)


@verbs.recording(
    "surge", N_("Spend one point on a further complex action."), "surge kade --corpus 1"
)
def surge(desk: Desk, who: Who, spent: PointOptions) -> Outcome:
    return fights.Surge(desk.who(who), spent.points())
