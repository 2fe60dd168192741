"""How a Dystopie roll was made up, for an audit."""

from collections.abc import Mapping

from greffe.domain.dystopie.fights import InitiativeRolled
from greffe.domain.dystopie.rolls import Attacked, Attempt, Outcome, Result
from greffe.projections.dystopie import terms as names
from greffe.projections.language import N_, _
from greffe.projections.moments import Moment

OUTCOMES: Mapping[str, str] = {Outcome.FAILURE: N_("failure"), Outcome.SUCCESS: N_("success")}


def terms(moment: Moment) -> list[tuple[str, str]]:
    if moment.entry.find(InitiativeRolled):
        rule = _(
            "A D10 plus vélocité, highest first. Ties go to vélocité, then to the first named."
        )
        return [(_("Rule"), rule)]
    if (result := moment.entry.find(Result)) is None:
        return []
    pool = result.pool
    rule = _(
        "Each D10 at or under {threshold} ({skill}) is a success.",
        threshold=pool.threshold,
        skill=pool.skill or _("untrained"),
    )
    if isinstance(result, Attacked):
        rule += " " + _("A hit deals margin + weapon + manoeuvre − armour, never under 0.")
    found = [(_("Pool"), names.pool(pool)), (_("Rule"), rule)]
    if isinstance(result, Attempt):
        found.insert(1, (_("Successes needed"), str(result.need)))
    return found
