"""The course of a fight: `fight`, `next`, `delay`, `act` and `surge`."""

from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dystopie.points import PointOptions
from greffe.cli.terminal.parsing.parameters import (
    Dice,
    Group,
    Text,
    Who,
    argument,
    faces,
    flag,
    one_of,
    option,
)
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.dystopie import fights
from greffe.domain.dystopie.fights import ActionKind
from greffe.projections.text.language import N_, _
from greffe.replays.application.scope import Scope

verbs = Verbs()

_END = ("end", "fin")


@verbs.recording(
    "fight",
    N_("Roll initiative for those named, in order, or all in the scene. Also for latecomers."),
    "fight kade nyx milicien --dice 8,6,2",
)
def fight(
    scope: Scope,
    group: Group = None,
    dice: Dice = None,
    end: Annotated[bool, flag("--end", N_("End the fight."))] = False,
) -> Order:
    if group and group[0].lower() in _END:
        group, end = group[1:], True
    if end and (group or dice):
        raise UsageError(_("--end takes no names and no dice. To take one fighter out, use: leave"))
    if end:
        return fights.EndFight()
    # Beside other names, `all` is the party; alone, it takes in their adversaries too.
    everyone = scope.party if group and group[1:] else scope.table.scene.cast
    return fights.RollInitiative(scope.group(group, everyone), dice=faces(dice))


@verbs.recording("next", N_("Pass to the next fighter's turn."), "next")
def next_turn(scope: Scope) -> Order:
    return fights.NextTurn()


@verbs.recording(
    "delay",
    N_("Move a fighter in the turn order, for the rest of the fight."),
    "delay nyx --after milicien",
)
def delay(
    scope: Scope,
    who: Who,
    after: Annotated[str, option("--after", "WHO", N_("The fighter who plays just before."))],
) -> Order:
    return fights.Delay(scope.who(who), scope.who(after))


@verbs.recording(
    "act", N_("Record an action that needs no roll."), N_('act kade simple "dives behind the van"')
)
def act(
    scope: Scope, who: Who, action: Annotated[str, argument("|".join(ActionKind))], text: Text
) -> Order:
    return fights.Act(scope.who(who), one_of(action, ActionKind, "ACTION"), text)


@verbs.recording(
    "surge", N_("Spend one point on a further complex action."), "surge kade --corpus 1"
)
def surge(scope: Scope, who: Who, spent: PointOptions) -> Order:
    return fights.Surge(scope.who(who), spent.points())
