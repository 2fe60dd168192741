"""The forms that put an entry right. Only those that the rules would take are offered."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from greffe.cli.web.forms import wording
from greffe.cli.web.forms.blanks import Stage
from greffe.cli.web.forms.derived import form_for
from greffe.cli.web.forms.model import Form, as_json
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.calls import Call
from greffe.domain.campaign.mending.disputes import Verdict
from greffe.domain.campaign.mending.rewording import wording_of, words_of
from greffe.domain.campaign.notes import Retract
from greffe.domain.log.entry import Throw
from greffe.projections.moments import Moment
from greffe.projections.text.language import _
from greffe.replays.actions.action import AnyAction
from greffe.replays.actions.corrections import Amend, Reword, Strike, Undo
from greffe.replays.actions.register import actions_of
from greffe.replays.actions.seals import OpenSeal
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError


def forms(application: Application, moment: Moment, raised: str) -> Iterator[Form]:
    """`raised` is what the entry's open disputes say."""
    number, command, stage = moment.number, moment.entry.command, Stage(application.whole_table)

    def would_do(request: AnyAction) -> bool:
        try:
            application.rehearse(lambda scope: request)
        except (Refusal, GreffeError):
            return False
        return True

    def form(kind: str, **filled: str) -> Form:
        return replace(form_for(stage, kind, {"entry": number}, filled), id=f"{kind}-{number}")

    if would_do(Verdict(number, upheld=True, text="…")):
        yield replace(form("verdict"), note=raised, open=bool(raised))
    if again := own_form(moment):
        if _may_be_supposed(application, moment):
            yield _supposition(again, number)
        if would_do(Amend(command, number)):
            yield _amendment(again, moment)
    if would_do(OpenSeal(number)):
        yield form("reveal")
    if wording_of(command) and would_do(Reword(number, "…")):
        yield form("reword", text=words_of(command))
    if would_do(Undo(number)):
        yield form("undo")
    if would_do(Retract(number)):
        yield form("retract")
    if would_do(Strike(number)):
        yield replace(form("strike"), warning=_("This cannot be undone."))
    yield form("dispute")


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
    return form_for(Stage(table), command.kind, {}, filled)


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
