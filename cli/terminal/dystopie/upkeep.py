"""Wounds, rest, and points given back."""

from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dystopie.points import PointOptions
from greffe.cli.terminal.parsing.parameters import (
    Fixes,
    Group,
    Reason,
    Who,
    argument,
    option,
)
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.dystopie import wounds
from greffe.domain.dystopie.points import Rest, Restore
from greffe.projections.text.language import N_, _
from greffe.replays.application.scope import Scope

verbs = Verbs()


@verbs.recording("wound", N_("Deal damage outright. Armour does not count."), "wound kade 2")
def wound(
    scope: Scope, who: Who, damage: Annotated[int, argument("DAMAGE")], fixes: Fixes = None
) -> Order:
    return wounds.Hurt(scope.who(who), damage, fixes)


@verbs.recording("heal", N_("Heal damage, oldest wound first."), "heal kade 1")
def heal(
    scope: Scope,
    who: Who,
    damage: Annotated[int | None, argument("DAMAGE", N_("Every wound if left out."))] = None,
    fixes: Fixes = None,
) -> Order:
    return wounds.Heal(scope.who(who), damage, fixes)


@verbs.recording(
    "shrug", N_("Spend one point to ignore the latest superficial wound."), "shrug kade --corpus 1"
)
def shrug(scope: Scope, who: Who, spent: PointOptions) -> Order:
    return wounds.Shrug(scope.who(who), spent.points())


@verbs.recording(
    "rest",
    N_("Rest, and regain points. Every player character in the scene, unless some are named."),
    "rest --steps 2",
)
def rest(
    scope: Scope,
    group: Group = None,
    steps: Annotated[int, option("--steps", "N", N_("How many steps of rest."))] = 1,
) -> Order:
    cast = [character.name for character in scope.table.active]
    for word in group or ():
        if word.isdecimal() and word not in cast:
            message = _(
                "{number} alone could count steps, or end a name. Write {option} {number}, or the"
                " whole name.",
                number=word[:12],
                option="--steps",
            )
            raise UsageError(message)
    return Rest(scope.group(group, scope.party), steps)


@verbs.recording(
    "restore",
    N_("Give points back, up to the maximum."),
    N_('restore kade --corpus 1 --why "a hot meal"'),
    rest="--why",
)
def restore(
    scope: Scope, who: Who, given: PointOptions, why: Reason = None, fixes: Fixes = None
) -> Order:
    return Restore(scope.who(who), given.points(), why or "", fixes)
