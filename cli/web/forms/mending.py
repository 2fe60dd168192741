"""The forms that put an entry right. Only those that the rules would take are offered."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import fields, replace

from greffe.cli.web.forms import gm, wording
from greffe.cli.web.forms.derived import (
    Stage,
    acts_for_someone,
    form_for,
    parameters,
    recording_verbs,
)
from greffe.cli.web.forms.model import NO, YES, Control, Field, Form, named
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.calls import Call
from greffe.domain.campaign.mending.disputes import Verdict
from greffe.domain.campaign.mending.rewording import wording_of, words_of
from greffe.domain.campaign.notes import Retract
from greffe.domain.log.entry import Throw
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment
from greffe.projections.text.language import _
from greffe.replays.actions.action import AnyAction
from greffe.replays.actions.corrections import Amend, Reword, Strike, Undo
from greffe.replays.actions.seals import OpenSeal
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError

# Where a command's field and its verb's parameter go by different names.
_PARAMETERS = {
    "speaker": "quote",
    "cast": "group",
    "by": "steps",
    "mark": "text",
    "upheld": "ruling",
}
_CHARACTERS = ("versus", "target", "speaker", "cast", "group", "also")
# What an amendment keeps by itself.
_KEPT = ("call",)
# A sheet is put right by changing it, and an undoing by doing again.
_NOT_RETYPED = ("add", "edit", "undo")


def forms(application: Application, moment: Moment) -> Iterator[Form]:
    number, command, stage = moment.number, moment.entry.command, Stage(application.whole_table)
    verbs, entry = recording_verbs(moment.game), str(number)

    def would_do(request: AnyAction) -> bool:
        try:
            application.rehearse(lambda scope: request)
        except (Refusal, GreffeError):
            return False
        return True

    def form(verb: str, known: dict[str, str], **filled: str) -> Form:
        return form_for(verbs[verb], stage, known, filled)

    if would_do(Verdict(number, upheld=True, text="…")):
        yield replace(form("verdict", {"entry": entry}), open=True)
    if again := retyped(moment):
        if _may_be_supposed(application, moment):
            blanks = tuple(field for field in again.fields if field.option != "--dice")
            title, note = (
                _("What if…"),
                _("What the same dice would have given. Nothing is recorded."),
            )
            yield Form(
                f"suppose-{number}",
                again.verb,
                title,
                blanks,
                title,
                note,
                previews=True,
                supposes=number,
            )
        if would_do(Amend(command, number)):
            title, verb = gm.title(moment.game, "amend"), f"amend {number} {again.verb}"
            yield Form(f"amend-{number}", verb, title, again.fields, _("Record"), previews=True)
    if would_do(OpenSeal(number)):
        yield form("reveal", {"what": entry})
    if wording_of(command) and would_do(Reword(number, "…")):
        yield form("reword", {"what": entry}, text=words_of(command))
    if would_do(Undo(number)):
        yield form("undo", {"entry": entry})
    if would_do(Retract(number)):
        yield form("retract", {"what": entry})
    if would_do(Strike(number)):
        yield replace(form("strike", {"entry": entry}), warning=_("This cannot be undone."))
    yield form("dispute", {"entry": entry})


def _may_be_supposed(application: Application, moment: Moment) -> bool:
    """Dice thrown for initiative, or behind the screen, have no other terms."""
    if not isinstance(throw := moment.entry.command, Throw):
        return False
    try:
        application.view(GM).instead(moment.number, lambda scope: replace(throw, dice=None))
    except (Refusal, GreffeError):
        return False
    return True


def retyped(moment: Moment) -> Form | None:
    """An entry's command as a form that is filled in, if its verb's fields can hold all of it."""
    command, table = moment.entry.command, moment.own.before
    name = command.kind.removeprefix(f"{moment.game}.").replace(".", " ")
    if (verb := recording_verbs(moment.game).get(name)) is None or name in _NOT_RETYPED:
        return None
    values = dict(_values(command.test if isinstance(command, Call) else command, table))
    names = {str(parameter.name) for parameter in parameters(verb)}
    filled = {key if key in names else _PARAMETERS.get(key, key): v for key, v in values.items()}
    if not filled.keys() <= names:
        return None
    filled = dict.fromkeys(sorted(names), "") | filled  # What was left out must not be suggested.
    who = filled.get("who", "")
    if who not in (*table.characters, ""):
        return None
    if not acts_for_someone(verb):
        return form_for(
            verb, Stage(table), {}, filled | ({"who": table.characters[who].name} if who else {})
        )
    form = form_for(verb, Stage(table), {"who": who}, filled)
    others = named(character.name for character in table.active)
    first = Field(
        Control.MENU, wording.label("WHO"), "", others, table.characters[who].name, required=True
    )
    return replace(form, fields=(first, *form.fields[1:]))


def _values(shape: Struct, table: AnyTable) -> Iterator[tuple[str, str]]:
    for field in fields(shape):
        name, value = field.name, getattr(shape, field.name)
        if isinstance(value, Struct):
            yield from _values(value, table)
        elif name in _KEPT or value in (None, "", ()) or (not value and value == field.default):
            continue
        elif isinstance(value, bool):
            yield name, YES if value else NO
        else:
            several = value if isinstance(value, tuple) else (value,)
            if name in _CHARACTERS:
                several = tuple(
                    table.characters[who].name for who in several if who in table.characters
                )
            yield name, ("," if name == "dice" else "\n").join(map(str, several))
