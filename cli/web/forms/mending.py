"""The forms that put an entry right. Only those that the rules would take are offered."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from greffe.cli.web.forms import wording
from greffe.cli.web.forms.derived import form_for
from greffe.cli.web.forms.field_specs import Stage
from greffe.cli.web.forms.model import Form, as_json
from greffe.cli.web.forms.taking_back import attempt
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.calls import Call
from greffe.domain.campaign.mending.rewording import wording_of, words_of
from greffe.domain.log.entry import Throw
from greffe.projections.moments import Moment
from greffe.projections.text.language import _
from greffe.replays.actions.corrections import Amend, Reword
from greffe.replays.actions.register import actions_of
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError

# An amendment keeps the entries that its command names.
_ENTRIES = ("entry", "after", "fixes", "against")


def forms(application: Application, moment: Moment, *, is_overturned: bool) -> Iterator[Form]:
    """For an entry that `is_overturned`, the way to put it right is already open."""
    number, command, stage = moment.number, moment.entry.command, Stage(application.whole_table)

    def form(kind: str, title: str, **filled: str) -> Form:
        made = form_for(stage, kind, {"entry": number}, filled)
        return replace(made, id=f"{kind}-{number}", title=title, previews=False)

    yield form("dispute", _("Dispute"))
    if again := own_form(moment):
        is_amendable = bool(attempt(application, Amend(command, number)))
        if _may_be_supposed(application, moment):
            yield replace(_supposition(again, number), open=is_overturned and not is_amendable)
        if is_amendable:
            yield replace(_amendment(again, moment), open=is_overturned)
    if wording_of(command) and attempt(application, Reword(number, "…")):
        yield form("reword", _("Reword"), text=words_of(command))


def own_form(moment: Moment) -> Form | None:
    """An entry's command as a form that is filled in, if that command is itself an action."""
    command, game, table = moment.entry.command, moment.game, moment.own.before
    if command.kind not in actions_of(game) or command.kind == "rules":
        return None
    if actions_of(game)[command.kind] is not type(command) and not isinstance(command, Call):
        return None
    filled = msgspec.to_builtins(command.test if isinstance(command, Call) else command)
    filled.pop("call", None)  # An amendment goes on answering it by itself.
    if filled.get("who", "") not in (*table.characters, ""):
        return None
    fixed = {name: filled.pop(name, None) for name in _ENTRIES if name in command.__struct_fields__}
    return form_for(Stage(table), command.kind, fixed, filled)


def _supposition(own: Form, number: int) -> Form:
    title, note = _("What if…"), _("What the same dice would have given. Nothing is recorded.")
    blanks = tuple(field for field in own.fields if field.name != "dice")
    return Form(
        f"suppose-{number}", own.action, title, blanks, title, note, previews=True, supposes=number
    )


def _amendment(own: Form, moment: Moment) -> Form:
    inner = msgspec.json.decode(own.within or "null")
    return Form(
        f"amend-{moment.number}",
        own.action,
        wording.title(moment.game, "amend"),
        own.fields,
        _("Record"),
        within=as_json({"type": "amend", "entry": moment.number, "action": inner}),
        previews=True,
    )


def _may_be_supposed(application: Application, moment: Moment) -> bool:
    """Dice thrown for initiative, or behind the screen, have no other terms."""
    if not isinstance(throw := moment.entry.command, Throw):
        return False
    try:
        application.view(GM).instead(moment.number, lambda scope: replace(throw, dice=None))
    except (Refusal, GreffeError):
        return False
    return True
