"""What the GM's drawer shows: a form, the list of forms, an entry to mend, or a preview."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dispatch.lookup import inner_order, supposed_roll
from greffe.cli.terminal.dispatch.runner import asks_for_help
from greffe.cli.web.forms import derived, gm, mending
from greffe.cli.web.forms.model import FILLED, shortcut
from greffe.cli.web.pages.rendering import draw
from greffe.cli.web.routes.register import is_on
from greffe.cli.web.routes.typed import SentCommand
from greffe.domain.basics.names import fold
from greffe.domain.log.entry import Throw
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.sheets import card_of
from greffe.replays.actions.action import Several
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.application.view import View


def form(view: View, query: Mapping[str, str]) -> str:
    stage, game = _stage(view), view.table.game
    verb = derived.verb_named(game, query.get("verb", ""))
    known = {
        name: value
        for name, value in query.items()
        if name not in ("verb", "lang") and not name.startswith(FILLED)
    }
    for name in known.keys() & {o.name for o in verb.options.values() if o.is_flag}:
        known[name] = "yes" if known[name] and is_on(known[name], name) else ""
    filled = {name[1:]: value for name, value in query.items() if name.startswith(FILLED)}
    if derived.acts_for_someone(verb) and "who" not in known:
        cast = [(character.id, character.name) for character in view.table.active]
        everyone = [(derived.EVERYONE, _("Everyone"))] * verb.for_all
        choices = [shortcut(name, verb.name, who=who) for who, name in [*everyone, *cast]]
        return draw(
            "menu", dotted(gm.title(game, verb.name), _("For whom?")), choices, (), library="screen"
        )
    notes = view.notes().pages if "what" in known else []
    about = next((page.text for page in notes if page.id == known["what"]), "")
    made = derived.form_for(verb, stage, known, {"text": about} | filled if about else filled)
    facts = card_of(view.table, stage.character(known["who"])).facts if verb.name == "edit" else ()
    if known.get("to"):
        made = replace(
            made,
            title=_("Whisper to {name}", name=known["to"]),
            note=_("Only that phone and that player's recap get it."),
        )
    elif known.get("secret"):
        made = replace(made, note=_("It stays behind the screen."))
    elif verb.name == "note" and "secret" in known:
        made = replace(made, note=_("Everyone sees it."))
    return draw("opened", made, about if verb.name == "retract" else "", facts, library="screen")


def menu(view: View, who: str | None) -> str:
    """Every verb's form or, with a character's sheet, those that act for them."""
    game = view.table.game
    verbs = [verb for verb in derived.recording_verbs(game).values() if not verb.wraps]
    if who is None:
        forms = sorted(
            (gm.opening(game, verb.name) for verb in verbs), key=lambda one: fold(one.label)
        )
        return draw("menu", _("Every command"), forms, (), library="screen")
    character = _stage(view).character(who)
    own = [gm.opening(game, verb.name, who=who) for verb in verbs if derived.acts_for_someone(verb)]
    own.append(gm.opening(game, "leave").filling(who=character.name))
    return draw("menu", character.name, own, card_of(view.table, character).facts, library="screen")


def entry(application: Application, number: int) -> str:
    view = application.view(GM)
    told, moment = list(view.audit(number).lines()), view.moment(number)
    raised = "\n".join(dispute.text for dispute in view.desk().disputes if dispute.entry == number)
    forms = [
        replace(one, note=raised, open=bool(raised)) if one.verb == "verdict" else one
        for one in mending.forms(application, moment)
    ]
    return draw("entry", told, forms, library="screen")


def preview(application: Application, words: Sequence[str], supposes: int | None) -> str:
    """A roll's odds, or else what a command would do. It never shows dice still to come."""
    view = application.view(GM)
    if supposes is not None:
        return draw(
            "said", view.instead(supposes, lambda s: supposed_roll(inner_order(s, words))).lines()
        )
    # Any other might tell too much: the end of a session gives away the seed of its dice.
    if words[0] not in derived.PREVIEWED or asks_for_help(words):
        raise UsageError(_("This command has no preview."))
    sending = SentCommand(list(words), nonce="")
    request = sending.read(GM, view.scope) if words[0] != "amend" else None
    rolls = request.actions if isinstance(request, Several) else [request]
    if all(isinstance(roll, Throw) and roll.dice is None for roll in rolls):
        return "".join(
            draw("odds", *view.odds(roll).summary(), library="screen")
            for roll in rolls
            if isinstance(roll, Throw)
        )
    lines = application.rehearse(lambda scope: sending.read(GM, scope))
    return draw(
        "said",
        lines or [Line(_("This draws new dice, which show once it is recorded."), Tone.QUIET)],
    )


def _stage(view: View) -> derived.Stage:
    return derived.Stage(view.table, view.secrets.waiting(view.table))
