"""The tables of Dystopie, as a GM wants them at hand."""

from collections.abc import Sequence

from greffe.domain.dystopie import state
from greffe.domain.dystopie.state import DystopieTable
from greffe.projections.text.language import _


def tables(table: DystopieTable) -> list[tuple[str, Sequence[tuple[str, str]]]]:
    untrained, rest = state.UNTRAINED_SKILL.on(table), state.REST_POINTS.on(table)
    superficial, all_count = state.SUPERFICIAL_WOUND.on(table), state.MARGIN.on(table) == "all"
    test = [
        (_("Dice"), _("One D10 for each point of the characteristic, and one for good play.")),
        (_("Skill"), _("A die at or under it succeeds. With no skill, it is {n}.", n=untrained)),
        (_("Successes needed"), _("From 1 to 5, as the GM sees fit.")),
        (
            _("Margin"),
            _("Every success.") if all_count else _("The successes beyond those needed."),
        ),
    ]
    points = [
        ("Corpus", _("One more die on a physical test. It pays for a Mutation.")),
        ("Spiritus", _("One more die on a mental test. It pays for a Psyconscience.")),
        (
            "Énergie",
            _(
                "Stands in for either, and pays for cybernetics. It takes implants, or being"
                " Éveillé or Transfiguré."
            ),
        ),
        (_("Rest"), _("Each step gives {n} back to each reserve.", n=rest)),
    ]
    fight = [
        (_("Initiative"), _("One D10 and Vélocité, the highest first.")),
        (
            _("Each round"),
            _("One simple action and one complex action. A point buys another complex one."),
        ),
        (
            _("Defend"),
            _("A simple action. The next attack needs as many more successes as it gave."),
        ),
        (
            _("When hit"),
            _("A player character with a simple action left may defend until the turn passes."),
        ),
        (_("Damage"), _("The margin, the weapon and the manoeuvre, less the armour.")),
        (_("Wounds"), _("A point of Corpus or Énergie ignores one of {n} or less.", n=superficial)),
    ]
    return [(_("A test"), test), (_("SEC points"), points), (_("A fight"), fight)]
