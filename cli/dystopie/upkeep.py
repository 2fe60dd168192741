"""Wounds, rest, and points given back."""

from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.dystopie.points import PointOptions
from greffe.cli.grammar.parameters import Group, Reason, Who, argument, option
from greffe.cli.grammar.verb import Verbs
from greffe.domain.dystopie import wounds
from greffe.domain.dystopie.points import Rest, Restore
from greffe.projections.text.language import N_

verbs = Verbs()


@verbs.recording("wound", N_("Deal damage outright. Armour does not count."), "wound kade 2")
def wound(desk: Desk, who: Who, damage: Annotated[int, argument("DAMAGE")]) -> Outcome:
    return wounds.Hurt(desk.who(who), damage)


@verbs.recording("heal", N_("Heal damage, oldest wound first."), "heal kade 1")
def heal(
    desk: Desk,
    who: Who,
    damage: Annotated[int | None, argument("DAMAGE", N_("Every wound if left out."))] = None,
) -> Outcome:
    return wounds.Heal(desk.who(who), damage)


@verbs.recording(
    "shrug", N_("Spend one point to ignore the latest superficial wound."), "shrug kade --corpus 1"
)
def shrug(desk: Desk, who: Who, spent: PointOptions) -> Outcome:
    return wounds.Shrug(desk.who(who), spent.points())


@verbs.recording(
    "rest",
    N_("Rest, and regain points. Every player character in the scene, unless some are named."),
    "rest --steps 2",
)
def rest(
    desk: Desk,
    group: Group = None,
    steps: Annotated[int, option("--steps", "N", N_("How many steps of rest."))] = 1,
) -> Outcome:
    return Rest(desk.group(group), steps)


@verbs.recording(
    "restore",
    N_("Give points back, up to the maximum."),
    N_('restore kade --corpus 1 --why "a hot meal"'),
)
def restore(desk: Desk, who: Who, given: PointOptions, why: Reason) -> Outcome:
    return Restore(desk.who(who), given.points(), why)
