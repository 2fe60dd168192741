"""The GM's forms: any action of the register, with some of its fields fixed or filled in."""

from msgspec.structs import replace

from greffe.cli.web.forms import gm, wording
from greffe.cli.web.forms.controls import Controls, shape_of
from greffe.cli.web.forms.field_specs import Stage
from greffe.cli.web.forms.model import (
    Choice,
    Control,
    Field,
    Form,
    Values,
    action,
    as_json,
    cast,
    digest,
)
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.character import AnyCharacter
from greffe.domain.games import game_named
from greffe.domain.table import AnyTable
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _
from greffe.projections.text.lines import dotted
from greffe.replays.actions.register import actions_of

# In place of a character's id, it stands for the player characters in the scene.
EVERYONE = "*"
# These have no form of their own, each for its reason.
NOT_LISTED = {
    "add": "A sheet is made in its own tab.",
    "edit": "A sheet is edited in place.",
    "amend": "An entry's own command is its form.",
    "several": "A test for everyone is sent as one.",
    "rules": "Each house rule has its form, with the values that it takes.",
    **dict.fromkeys(
        ("scene.plan", "scene.move", "scene.rename", "scene.drop"), "A scene is edited in place."
    ),
    "undo.secret": "It is offered for a moment, beside what it takes back.",
}
# Any other might tell too much: the end of a session gives away the seed of its dice.
_PREVIEWED = (
    *("dice", "dice.secret", "call", "amend", "undo", "strike", "retract", "reword", "reveal"),
    *("note.reword", "note.retract", "note.reveal", "verdict", "introduce"),
)


def listed(game: str) -> list[str]:
    return [kind for kind in actions_of(game) if kind not in NOT_LISTED]


def kind_of_test(game: str) -> str:
    return str(game_named(game).test.__struct_config__.tag)


def is_previewed(game: str, kind: str) -> bool:
    return kind in _PREVIEWED or kind in wording.of_game(game).THROWS


def acts_for_someone(game: str, kind: str) -> bool:
    """Whether its form is made for one character, whose sheet gives the other choices."""
    return kind == "call" or any(field.name == "who" for field in shape_of(game, kind).fields)


def character(stage: Stage, who: str) -> AnyCharacter:
    table = stage.table
    known = table.characters | {foe.id: foe for foe in stage.hidden}
    if who == EVERYONE and table.players_in_scene:
        who = table.players_in_scene[0].id
    if who not in known:
        raise Refusal(Why.NOBODY_IN_SCENE if who == EVERYONE else Why.NO_SUCH_CHARACTER)
    found: AnyCharacter = known[who]
    return found


def form_for(stage: Stage, kind: str, fixed: Values, filled: Values) -> Form:
    """A call's values are those of its test."""
    table, game = stage.table, stage.table.game
    who = fixed.get("who") or filled.get("who") or ""
    stage = replace(stage, character=character(stage, who) if who else None)
    own = kind_of_test(game) if kind == "call" else kind
    left = wording.of_game(game).LEFT_TO_ANSWER if kind == "call" else ()
    base, controls = Controls(stage, own).of_action(fixed, filled)
    controls = tuple(field for field in controls if field.name.partition(".")[0] not in left)
    if who == EVERYONE:
        base["who"], controls = [], (_everyone(table), *controls)
    may_be_called = kind == kind_of_test(game) and stage.character.is_player
    call = Choice(action("call", test=None), wording.title(game, "call"))
    is_throw = kind.startswith("dice") or kind in wording.of_game(game).THROWS
    subject = _("Everyone") if who == EVERYONE else who and stage.character.name
    path = gm.controls(game).stamped(kind, who) or _stamped(kind, who)
    return Form(
        f"form-{digest(kind, fixed, filled)}",
        as_json(base),
        dotted(wording.title(game, kind), subject),
        controls,
        button=_("Roll") if is_throw else _("Record"),
        note=_(wording.PURPOSES[kind]) if kind in wording.PURPOSES else "",
        seen=stamp(table, *path) if path else "",
        within=call.value if kind == "call" else "",
        others=(call,) if may_be_called else (),
        previews=is_previewed(game, kind),
    )


def _everyone(table: AnyTable) -> Field:
    party = cast(table.players_in_scene)
    ticked = "\n".join(choice.value for choice in party)
    return Field(Control.MANY, "who", _("Who"), party, ticked, type="array")


def _stamped(kind: str, who: str) -> tuple[str, ...]:
    if kind == "decline":
        return ("calls", who)
    if kind.startswith("session"):
        return ("session",)
    return ("characters", who, "sheet") if who else ()
