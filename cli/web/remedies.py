"""The caption of a remedy's button. It names what it acts on, and never gives its number."""

from greffe.cli.web.forms import wording
from greffe.cli.web.forms.taking_back import attempt, changes, is_fix
from greffe.domain.campaign.notes import Note
from greffe.projections.reports.feed import corrects
from greffe.projections.text.language import N_, _, labelled
from greffe.projections.text.lines import dotted
from greffe.projections.wording.page_entries import name_of
from greffe.replays.actions.action import AnyAction, Several
from greffe.replays.actions.corrections import Undo
from greffe.replays.application.roles import EVERYONE
from greffe.replays.application.service import Application

_ON_AN_ENTRY = {
    "undo": N_("Take back {what}"),
    "retract": N_("Take back {what}"),
    "strike": N_("Take back {what} for good"),
    "amend": N_("Amend {what}"),
    "reword": N_("Reword {what}"),
    "dispute": N_("Dispute {what}"),
}


def label(application: Application, action: AnyAction) -> str:
    if is_fix(action) and (fixed := attempt(application, action)):
        return labelled(
            _("Put the sheets right from now on"), ", ".join(changes(application, fixed))
        )
    if isinstance(action, Several):
        return " + ".join(label(application, one) for one in action.actions)
    view = application.view(EVERYONE)  # Players may be looking.
    if isinstance(action, Note) and action.after:
        return _("Add a note to {what}", what=name_of(view.moment(action.after)))
    if action.kind in _ON_AN_ENTRY and (entry := getattr(action, "entry", None)):
        moment = view.moment(entry)
        is_a_taking_back = moment.entry.command.kind in ("undo", "retract")
        if isinstance(action, Undo) and is_a_taking_back and (gone := corrects(moment)):
            return _("Bring back {what}", what=name_of(view.moment(gone)))
        return _(_ON_AN_ENTRY[action.kind], what=name_of(view.moment(corrects(moment) or entry)))
    character = view.table.characters.get(getattr(action, "who", ""))
    return dotted(wording.title(application.game, action.kind), character and character.name)
