"""The GM's forms. Each is read off its verb's signature, so that no option lacks a field."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace
from typer.core import TyperArgument, TyperOption

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.dispatch.lexicon import choices_of
from greffe.cli.terminal.parsing.verb import Effect, Verb
from greffe.cli.web.forms import gm, wording
from greffe.cli.web.forms.model import (
    NO,
    WHOLE_OPTION,
    YES,
    Choice,
    Control,
    Field,
    Form,
    fields,
    fixed,
    named,
)
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.games import game_named
from greffe.domain.table import AnyCharacter, AnyTable
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _, as_typed
from greffe.projections.text.lines import dotted

Parameter = TyperArgument | TyperOption

# In place of a character's id, it stands for `--all`.
EVERYONE = "*"

_MOST_CHIPS = 12
_CAST = ("WHO", "TARGET", "ADVERSARY")
_OFFERED = (
    *("TRAIT", "TRIGGER", "ASSET", "GEAR", "ITEM", "MARK", "RULE"),
    *("CHARACTERISTIC", "SKILL", "WEAPON", "MANOEUVRE", "POWER", "DRUG"),
)
_SELDOM = (
    *("--dice", "--fixes", "--session", "--after", "--seed", "--date", "--vision", "--combat"),
    *("--bonus", "--extra", "--against", "--recurring", "--drop", "--retire", "--name", "--end"),
    *("--implant", "--manoeuvre", "--vs", "--die", "--hobby", "--trade"),
)
# Each of these stands in for an argument that a form always gives.
_NO_FIELD = ("everyone", "of_the_table", "earlier")
_THROWS = ("roll", "call", "answer", "attack", "defend", "joker", "dice")
PREVIEWED = (
    *(*_THROWS, "amend", "undo", "strike", "retract", "reword", "reveal", "verdict", "introduce"),
)


class Stage(Struct, frozen=True):
    """What a form may offer: the table, and the adversaries behind the screen."""

    table: AnyTable
    hidden: Sequence[AnyCharacter] = ()

    def character(self, who: str) -> AnyCharacter:
        known = self.table.characters | {foe.id: foe for foe in self.hidden}
        if who == EVERYONE and self.table.players_in_scene:
            who = self.table.players_in_scene[0].id
        if who not in known:
            raise Refusal(Why.NOBODY_IN_SCENE if who == EVERYONE else Why.NO_SUCH_CHARACTER)
        found: AnyCharacter = known[who]
        return found


def recording_verbs(game: str) -> dict[str, Verb]:
    """A game's own verb stands in for a shared one of the same name."""
    verbs = (verb for place in (None, game) for _module, verb in register.all_verbs(place))
    return {verb.name: verb for verb in verbs if verb.effect is Effect.RECORDS}


def verb_named(game: str, name: str) -> Verb:
    verb = recording_verbs(game).get(name)
    if verb is None or verb.wraps:
        raise UsageError(_("This is not a command that records anything."))
    return verb


def acts_for_someone(verb: Verb) -> bool:
    """Whether its form is made for one character, whose sheet gives the other choices."""
    return any(argument.name == "who" and argument.nargs == 1 for argument in verb.arguments)


def parameters(verb: Verb) -> list[Parameter]:
    options = (
        option for option in dict.fromkeys(verb.options.values()) if option.name not in _NO_FIELD
    )
    return [*verb.arguments, *options]


def form_for(verb: Verb, stage: Stage, known: Mapping[str, str], filled: Mapping[str, str]) -> Form:
    """The values that are `known` are fixed, and `who` among them is an id.

    Two of them are not parameters: `only` names the one field to show, and `heading` is the title.
    """
    table, who = stage.table, known.get("who", "") if acts_for_someone(verb) else ""
    character = stage.character(who) if who else None
    blanks: list[Field | None] = []
    for parameter in parameters(verb):
        name = str(parameter.name)
        if character and name == "who":
            blanks.append(fixed("", "--all") if who == EVERYONE else fixed(character.name))
        elif name in known:
            blanks.append(_fixed(parameter, known[name]))
        elif known.get("only", name) == name:
            blanks.append(_filled(_field(verb, parameter, stage, character), filled.get(name)))
    subject = _("Everyone") if who == EVERYONE else character and character.name
    path = gm.controls(table.game).stamped(verb.name, who) or _stamped(verb.name, who)
    identity = sha256(repr((verb.name, known, filled)).encode(errors="replace")).hexdigest()[:12]
    may_be_called = verb.name == "roll" and character is not None and character.is_player
    return Form(
        f"form-{identity}",
        verb.name,
        dotted(known.get("heading") or gm.title(table.game, verb.name), subject),
        fields(*blanks),
        button=_("Roll") if verb.name in _THROWS and verb.name != "call" else _("Record"),
        note=wording.purpose(verb),
        seen=stamp(table, *path) if path else "",
        others=(Choice("call", gm.title(table.game, "call")),) if may_be_called else (),
        previews=verb.name in PREVIEWED,
    )


def _stamped(verb: str, who: str) -> tuple[str, ...]:
    if verb in ("answer", "decline"):
        return ("calls", who)
    if verb.startswith("session"):
        return ("session",)
    return ("characters", who, "sheet") if who else ()


def _syntax(parameter: Parameter) -> str:
    return parameter.opts[0] if isinstance(parameter, TyperOption) else str(parameter.metavar)


def _fixed(parameter: Parameter, value: str) -> Field | None:
    if not isinstance(parameter, TyperOption):
        return fixed(value)
    return fixed("" if parameter.is_flag else value, parameter.opts[0]) if value else None


def _filled(field: Field, value: str | None) -> Field:
    if value is None:
        return field
    if value in (YES, NO) and field.control is Control.ONE and len(field.choices) == 2:
        value = field.choices[value == NO].value
    return replace(field, value=value, folded=False) if value else replace(field, value="")


def _field(verb: Verb, parameter: Parameter, stage: Stage, character: AnyCharacter | None) -> Field:
    syntax, metavar = _syntax(parameter), str(parameter.metavar)
    option = parameter if isinstance(parameter, TyperOption) else None
    # The terminal asks for a text that is left out. A form has nobody to ask. And "the last entry"
    # may be another by the time that a form is sent.
    required = parameter.required or (
        not option and (metavar == "TEXT" or verb.name in ("cut", "rules", "undo"))
    )
    field = Field(
        Control.TEXT,
        wording.label(syntax),
        option.opts[0] if option else "",
        required=required,
        folded=syntax in _SELDOM,
        help=_(option.help) if option and option.help else "",
        names=(as_typed(syntax), *[as_typed(metavar)] * (metavar == "FACES")),
    )
    several = option.multiple if option else parameter.nargs != 1 and metavar != "EXPR"
    if option and option.secondary_opts:
        both = (option.opts[0], option.secondary_opts[0])
        choices = tuple(Choice(name, wording.value(name)) for name in both)
        return replace(field, control=Control.ONE, option=WHOLE_OPTION, choices=choices)
    if option and option.is_flag:
        return replace(field, control=Control.FLAG)
    if (offered := _choices(verb, parameter, stage, character)) is not None:
        one = Control.ONE if len(offered) <= _MOST_CHIPS else Control.MENU
        sole = offered[0].value if len(offered) == 1 and (required or metavar == "SKILL") else ""
        return replace(field, control=Control.MANY if several else one, choices=offered, value=sole)
    if parameter.type.name in ("int", "integer"):
        usual = gm.controls(stage.table.game).USUAL.get(syntax, ())
        return replace(field, control=Control.NUMBER, choices=named(map(str, usual)))
    if several:
        return replace(field, control=Control.LINES, hint=wording.example(syntax, metavar))
    is_prose = metavar == "TEXT" and not option and verb.name not in ("mark", "word")
    hint = {"FACES": "3,4", "EXPR": "2d6+1", "CHANGE": "+3"}.get(metavar, "")
    return replace(field, control=Control.PROSE if is_prose else Control.TEXT, hint=hint)


def _choices(
    verb: Verb, parameter: Parameter, stage: Stage, character: AnyCharacter | None
) -> tuple[Choice, ...] | None:
    table, metavar = stage.table, str(parameter.metavar)
    if "|" in metavar:
        return tuple(Choice(word, wording.value(word)) for word in metavar.split("|"))
    if metavar in _CAST:
        cast = _candidates(verb.name, _syntax(parameter), stage)
        return named(other.name for other in cast if other is not character)
    if metavar == "MARK":
        return named(character.marks if character else ())
    if metavar == "RULE":
        rules = game_named(table.game).house_rules
        return tuple(Choice(rule.name, as_typed(rule.name)) for rule in rules)
    if metavar not in _OFFERED or (metavar == "POWER" and verb.name in ("add", "edit")):
        return None
    words = choices_of(table.game).choices(metavar, table, character)
    return tuple(Choice(word, word[:1].upper() + word[1:]) for word in words)


def _candidates(verb: str, syntax: str, stage: Stage) -> Iterable[AnyCharacter]:
    table = stage.table
    if syntax == "ADVERSARY":
        return stage.hidden
    if syntax == "--about":
        return [*table.active, *stage.hidden]
    if syntax in ("--to", "--absent") or verb == "humanity":
        return table.players
    if verb == "enter":
        return [character for character in table.active if character.id not in table.scene.cast]
    if verb == "leave":
        return [character for character in table.active if table.scene_of(character.id)]
    return sorted(table.active, key=lambda character: character.id not in table.scene.cast)
