"""Verbs. Typer turns a function's signature into the one grammar of shell, script and prompt."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, partial
from typing import Annotated, Any, TypeVar

from msgspec import Struct
from typer import BadParameter, Typer, TyperException
from typer.core import TyperArgument, TyperOption
from typer.main import get_command

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.options import option_named
from greffe.cli.terminal.parsing.parameters import flag
from greffe.cli.terminal.parsing.shorthand import LongForm, see_help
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
    IMPORTS = auto()  # Records too, but reads its files before it takes the lock.
    READS = auto()
    OTHER = auto()  # Writes another file or holds the terminal, which no script could take back.


class OptionGroup(Struct, frozen=True, kw_only=True):
    """Parameters that several verbs share. As a parameter's type, it stands for its fields."""


class Invocation(Struct, frozen=True):
    """A verb with its values. One that records is run on a `Scope`, any other on a `Context`."""

    effect: Effect
    run: Callable[[Any], Any]


class Verb(Struct, eq=False, dict=True):
    """`number` is the option that a bare number stands for. A verb that `wraps` takes a command.

    Words that are left over go to the option `rest`. One that is `for_all` takes `--all` in place
    of its first name. All of a `secret` verb's line is secret. A verb that records may have a
    `bare` form, which only reads, for when its last argument is left out.
    """

    name: str
    function: Callable[..., Any]
    effect: Effect
    summary: str
    example: str
    number: str | None = None
    wraps: bool = False
    rest: str | None = None
    for_all: bool = False
    secret: bool = False
    bare: Callable[..., Any] | None = None
    french: str = ""  # The register gives it, as it loads the verb.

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

    def parse(self, words: Sequence[str], lexicon: Lexicon) -> Invocation:
        words = list(words)
        if self.wraps:
            return self._wrapping(words)
        if for_all := self.for_all and take_flag(words, *ALL_FLAGS):
            words.insert(0, Quoted(""))
        form = LongForm(self, words, lexicon)
        if fault := next(iter(form.faults), None) or form.doubt:
            raise UsageError(fault)
        given = self._values(form.words)
        if for_all:
            return Invocation(self.effect, partial(_for_each, self.function, given))
        if self.bare and given[last := str(self.arguments[-1].name)] is None:
            del given[last]
            return Invocation(Effect.READS, partial(self.bare, **given))
        effect = Effect.OTHER if given.get("output") else self.effect
        return Invocation(effect, partial(self.function, **given))

    def _wrapping(self, words: list[str]) -> Invocation:
        """The verb's own flags may stand anywhere. The other words go on with their quotes."""
        own = {word: option.opts[0] for word in words if (option := option_named(self, word))}
        flags = [name for word, name in own.items() if take_flag(words, word)]
        given = self._values([*flags, "--", *words]) | {str(self.arguments[0].name): words}
        return Invocation(self.effect, partial(self.function, **given))

    def _values(self, long_form: list[str]) -> dict[str, Any]:
        try:
            with self._command.make_context(self.name, long_form) as context:
                values: dict[str, Any] = self._command.invoke(context)
        except TyperException as error:
            raise UsageError(f"{_complaint(error)} {see_help(self)}") from None
        except ValueError:
            raise UsageError(_("A file's name cannot hold a NUL character.")) from None
        cleaned = {name: _clean(value) for name, value in values.items()}
        return _gathered(_parameters(self.function)[1:], cleaned)

    @cached_property
    def _command(self) -> Any:
        def values(**given: object) -> dict[str, object]:
            return given

        flat = [*_flattened(_parameters(self.function)[1:]), *[_ALL] * self.for_all]
        values.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        values.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
        app = Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_short=False)
        app.command(self.name, add_help_option=False)(values)
        return get_command(app)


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


def _complaint(error: TyperException) -> str:
    """Typer's own messages are in English only, and repeat words that may be secret."""
    if not isinstance(error, BadParameter) or (parameter := error.param) is None:
        return _('There are too many words. Put a name or a text of several words in "quotes".')
    shown = parameter.metavar if isinstance(parameter, TyperArgument) else parameter.opts[0]
    if error.message:  # Typer has nothing to say of a value that is not there.
        return _("{parameter} takes a whole number.", parameter=shown)
    return _("{parameter} is missing.", parameter=shown)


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
    return type(parameter.annotation) is type(OptionGroup)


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
