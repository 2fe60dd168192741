"""Verbs. Typer turns a function's signature into the one grammar of shell, script and prompt."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, partial
from typing import Annotated, Any, TypeVar

from msgspec import Struct
from typer import TyperException
from typer.core import TyperArgument, TyperOption

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing import secrecy, typer_private, unquoted
from greffe.cli.terminal.parsing.parameters import flag
from greffe.cli.terminal.parsing.shorthand import spell_out
from greffe.cli.terminal.parsing.signatures import Lexicon
from greffe.cli.terminal.parsing.texts import clean_text
from greffe.cli.terminal.parsing.words import Quoted, take_flag
from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.notices import Refusal, Why
from greffe.projections.text.language import N_, _, spoken
from greffe.replays.actions.action import Several
from greffe.replays.application.scope import Scope

F = TypeVar("F", bound=Callable[..., object])

ALL_FLAGS = ("--all", "--tous")
_ALL = inspect.Parameter(
    "everyone",
    inspect.Parameter.KEYWORD_ONLY,
    default=False,
    annotation=Annotated[bool, flag("--all", N_("For each PC in the scene, in place of WHO."))],
)


class Effect(Enum):
    RECORDS = auto()
    READS = auto()
    OTHER = auto()  # Writes another file or holds the terminal, which no script could take back.


class Options(Struct, frozen=True, kw_only=True):
    """Parameters that several verbs share. As a parameter's type, it stands for its fields."""


class Call(Struct, frozen=True):
    """A verb with its values. One that records is run on a `Scope`, any other on a `Context`.

    `options` names those that were typed, however they were spelled, and `who` the one who acts.
    """

    effect: Effect
    run: Callable[[Any], Any]
    options: frozenset[str] = frozenset()
    who: str | None = None


class Verb:
    """`number` is the option that a bare number stands for. A verb that `wraps` takes a command.

    Words that are left over go to the option `rest`. One that is `for_all` takes `--all` in place
    of its first name. All of a `secret` verb's line is secret. A verb that records may have a
    `bare` form, which only reads, for when its last argument is left out.
    """

    def __init__(
        self,
        name: str,
        function: Callable[..., Any],
        effect: Effect,
        summary: str,
        example: str,
        *,
        number: str | None = None,
        wraps: bool = False,
        rest: str | None = None,
        for_all: bool = False,
        secret: bool = False,
        bare: Callable[..., Any] | None = None,
    ) -> None:
        self.name = name
        self.french = name  # The register knows better, and says so as it loads the verb.
        self.effect = effect
        self.summary = summary
        self.example = example
        self.number = number
        self.wraps = wraps
        self.rest = rest
        self.for_all = for_all
        self.secret = secret
        self.has_a_bare_form = bare is not None
        self._bare = bare
        self._function = function

    @property
    def shown(self) -> str:
        return self.french if spoken() == "fr" else self.name

    @cached_property
    def arguments(self) -> list[TyperArgument]:
        return [param for param in self._command.params if isinstance(param, TyperArgument)]

    @cached_property
    def options(self) -> dict[str, TyperOption]:
        options = (param for param in self._command.params if isinstance(param, TyperOption))
        return {name: option for option in options for name in option.opts + option.secondary_opts}

    def parse(self, words: Sequence[str], lexicon: Lexicon | None = None) -> Call:
        if self.wraps and words:
            return Call(self.effect, lambda given: self._function(given, list(words)))
        if refusal := secrecy.doubt(self, words, lexicon or Lexicon()):
            raise refusal
        words = list(words)
        if for_all := self.for_all and take_flag(words, *ALL_FLAGS):
            words.insert(0, Quoted(""))
        try:
            spelled = spell_out(self, words, lexicon or Lexicon())
            with self._command.make_context(self.name, spelled) as context:
                values: dict[str, Any] = self._command.invoke(context)
                typed = frozenset(
                    option.opts[0]
                    for option in self.options.values()
                    if context.get_parameter_source(option.name).name == "COMMANDLINE"
                )
        except TyperException as error:
            hint = _("See: {verb} --help", verb=self.shown)
            raise UsageError(f"{typer_private.complaint(error)} {hint}") from None
        except ValueError:
            raise UsageError(_("A file's name cannot hold a NUL character.")) from None
        clean = {name: _clean(value) for name, value in values.items()}
        if "--secret" in self.options and typed.isdisjoint(("--secret", "--to")):
            unquoted.check_public(self.shown, str(clean.get("text") or ""), words)
        given = _gathered(self._parameters, clean)
        if for_all:
            return Call(self.effect, partial(_for_each, self._function, given), typed | {"--all"})
        if self._bare and given[last := str(self.arguments[-1].name)] is None:
            del given[last]
            return Call(Effect.READS, partial(self._bare, **given), typed)
        effect = Effect.OTHER if "--output" in typed else self.effect
        return Call(effect, partial(self._function, **given), typed, given.get("who"))

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return _parameters(self._function)[1:]

    @cached_property
    def _command(self) -> Any:
        def values(**given: object) -> dict[str, object]:
            return given

        flat = [*_flattened(self._parameters), *[_ALL] * self.for_all]
        values.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        values.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
        return typer_private.command_from(self.name, values)


class Verbs(dict[str, Verb]):
    """A module's verbs, in the order of the help."""

    def add(
        self, effect: Effect, name: str, summary: str, example: str, **more: Any
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            self[name] = Verb(name, function, effect, summary, example, **more)
            return function

        return register

    def recording(self, name: str, summary: str, example: str, **more: Any) -> Callable[[F], F]:
        return self.add(Effect.RECORDS, name, summary, example, **more)

    def reading(self, name: str, summary: str, example: str, **more: Any) -> Callable[[F], F]:
        return self.add(Effect.READS, name, summary, example, **more)

    def other(self, name: str, summary: str, example: str) -> Callable[[F], F]:
        return self.add(Effect.OTHER, name, summary, example)


def _for_each(function: Callable[..., Any], given: dict[str, Any], scope: Scope) -> Several[Any]:
    scope.table.require_session()
    if not (players := scope.table.players_in_scene):
        raise Refusal(Why.NOBODY_IN_SCENE)
    commands = tuple(function(scope, **given | {"who": player.name}) for player in players)
    if getattr(commands[0], "dice", None) is not None:
        raise UsageError(_("Each has their own dice. Leave out --dice, or roll for each in turn."))
    return Several(commands)


@cache
def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _is_bundle(parameter: inspect.Parameter) -> bool:
    return type(parameter.annotation) is type(Options)


def _flattened(parameters: list[inspect.Parameter]) -> Iterator[inspect.Parameter]:
    for parameter in parameters:
        if _is_bundle(parameter):
            yield from _flattened(_parameters(parameter.annotation))
        else:
            yield parameter.replace(kind=parameter.KEYWORD_ONLY)


def _gathered(parameters: list[inspect.Parameter], values: dict[str, Any]) -> dict[str, Any]:
    return {
        p.name: p.annotation(**_gathered(_parameters(p.annotation), values))
        if _is_bundle(p)
        else values[p.name]
        for p in parameters
    }


def _clean(value: object) -> object:
    """A path is no text, and is left as it is."""
    if isinstance(value, list):
        return list(map(_clean, value))
    return clean_text(value) if isinstance(value, str) else value
