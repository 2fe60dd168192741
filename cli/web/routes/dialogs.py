"""What the GM's drawer shows: a form, an entry to mend, or a preview."""

from msgspec.structs import replace

from greffe.cli.errors import UsageError
from greffe.cli.web.forms import derived, gm, offers, wording
from greffe.cli.web.forms.field_specs import Stage
from greffe.cli.web.forms.model import Form, Values, cast, shortcut
from greffe.cli.web.pages import entry
from greffe.cli.web.pages.rendering import draw
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Throw
from greffe.projections.reports.odds import Odds
from greffe.projections.sessions.notes import note_id
from greffe.projections.text.language import _, listing
from greffe.projections.text.lines import dotted
from greffe.projections.wording.rolls import roll_of
from greffe.replays.actions.action import AnyAction, Several
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.application.view import View


def form(view: View, fixed: Values, filled: Values) -> str:
    stage, game, kind = _stage(view), view.table.game, fixed.get("type", "")
    if kind not in derived.listed(game):
        raise UsageError(_("This is not a command that records anything."))
    if derived.acts_for_someone(game, kind) and not (fixed.get("who") or filled.get("who")):
        return _for_whom(stage, kind)
    notes = view.notes().all if "number" in fixed else []
    about = next((note.text for note in notes if note.id == note_id(fixed["number"])), "")
    made = derived.form_for(stage, kind, fixed, {"text": about, **filled} if about else filled)
    shown = about if kind in ("note.retract", "note.move") else ""
    who = fixed.get("who") or filled.get("who") or ""
    cautions = list(gm.controls(game).cautions(view.table, kind, who))
    if cautions and who:
        made = replace(made, undoable=_("Recorded."))
    return draw("opened", _retitled(made, stage, fixed), shown, cautions, library="screen")


def menu(view: View, who: str) -> str:
    """The actions that apply to one character."""
    stage, game = _stage(view), view.table.game
    character = derived.character(stage, who)
    kinds = (kind for kind in offers.offered(stage) if derived.acts_for_someone(game, kind))
    own = [
        gm.opening(game, kind, who=who) for kind in kinds if character in offers.takers(stage, kind)
    ]
    return draw("menu", character.name, own, library="screen")


def preview(application: Application, action: AnyAction, supposes: int | None) -> str:
    """A roll's odds, or else what an action would do. It never shows dice still to come."""
    view = application.view(GM)
    if supposes is not None:
        return entry.supposition(application, supposes, action)
    each = action.actions if isinstance(action, Several) else [action]
    if not all(derived.is_previewed(view.table.game, one.kind) for one in each):
        raise UsageError(_("This command has no preview."))
    rolls = [one for one in each if isinstance(one, Throw) and one.dice is None]
    if len(rolls) == len(each):
        return "".join(map(_chances, map(view.odds, rolls)))
    return entry.rehearsal(application, action)


def _chances(odds: Odds) -> str:
    roll, dice = roll_of(odds.moment), odds.moment.entry.find(DiceThrown)
    thrown = draw("thrown", roll.name, len(dice.sides), library="board") if roll and dice else ""
    return thrown + draw("chances", odds.success, odds.shares, library="kit")


def _for_whom(stage: Stage, kind: str) -> str:
    game = stage.table.game
    choices = [shortcut(one.label, kind, who=one.value) for one in cast(offers.takers(stage, kind))]
    if kind in ("call", derived.kind_of_test(game)):
        choices.insert(0, shortcut(_("Everyone"), kind, who=derived.EVERYONE))
    title = dotted(wording.title(game, kind), _("For whom?"))
    return draw("menu", title, choices, library="screen")


def _retitled(made: Form, stage: Stage, fixed: Values) -> Form:
    """What is fixed has no control, so the form says it."""
    if listeners := fixed.get("to"):
        names = listing(derived.character(stage, who).name for who in listeners)
        note = _("Only that phone and that player's recap get it.")
        return replace(made, title=_("Whisper to {name}", name=names), note=note)
    if "to" in fixed:
        return replace(made, note=_("It stays behind the screen."))
    return made


def _stage(view: View) -> Stage:
    return Stage(view.table, view.secrets.waiting(view.table), scenes=view.plan().titles)
