"""How a Dystopie roll was made up, for an audit."""

from collections.abc import Mapping

from greffe.domain.dystopie.fights import InitiativeRolled
from greffe.domain.dystopie.rolls import Attacked, Attempt, Outcome, Result
from greffe.projections.dystopie import labels
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import N_, _

OUTCOMES: Mapping[str, str] = {Outcome.FAILURE: N_("failure"), Outcome.SUCCESS: N_("success")}


def terms(moment: Moment) -> list[tuple[str, str]]:
    if (result := moment.entry.find(Result)) is None:
        return []
    pool = result.pool
    found = [
        (_("Pool"), labels.pool(pool)),
        (_("Skill"), f"{pool.skill or _('untrained')} {pool.threshold}"),
    ]
    if isinstance(result, Attempt):
        found.append((_("Successes needed"), str(result.need)))
    return found


def rule(moment: Moment) -> str:
    if moment.entry.find(InitiativeRolled):
        return _(
            "A D10 plus vélocité, highest first. Ties go to vélocité, then to the first named."
        )
    pool = _("Each D10 at or under the skill is a success.")
    if moment.entry.find(Attacked):
        return f"{pool} {_('A hit deals margin + weapon + manoeuvre − armour, never under 0.')}"
    return pool if moment.entry.find(Result) else ""
