"""Verbs. Typer turns a function's signature into the one grammar of shell, script and prompt."""

import inspect
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from typer import TyperException
from typer._click import exceptions
from typer.core import TyperArgument, TyperOption
from typer.main import get_command_from_info
from typer.models import CommandInfo

from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.shorthand import spell_out
from greffe.projections.text.language import _

if TYPE_CHECKING:
    from greffe.cli.dispatch.context import Desk, Outcome

F = TypeVar("F", bound=Callable[..., "Outcome"])
Call = Callable[["Desk"], "Outcome"]


class Effect(Enum):
    RECORDS = auto()
    READS = auto()
    OTHER = auto()  # Writes another file or holds the terminal, which no script could take back.


class Options(Struct, frozen=True, kw_only=True):
    """Parameters that several verbs share. As a parameter's type, it stands for its fields."""


class Verb:
    """`number` is the option that a bare number stands for. A verb that `wraps` takes a command."""

    def __init__(
        self,
        name: str,
        function: Callable[..., "Outcome"],
        effect: Effect,
        summary: str,
        example: str,
        *,
        number: str | None = None,
        wraps: bool = False,
    ) -> None:
        self.name = name
        self.effect = effect
        self.summary = summary
        self.example = example
        self.number = number
        self.wraps = wraps
        self._function = function

    @cached_property
    def arguments(self) -> list[TyperArgument]:
        return [param for param in self._command.params if isinstance(param, TyperArgument)]

    @cached_property
    def options(self) -> dict[str, TyperOption]:
        options = (param for param in self._command.params if isinstance(param, TyperOption))
        return {name: option for option in options for name in option.opts + option.secondary_opts}

    def parse(self, words: Sequence[str]) -> Call:
        if self.wraps and words:
            return lambda desk: self._function(desk, list(words))
        try:
            with self._command.make_context(self.name, spell_out(self, words)) as context:
                values: dict[str, Any] = self._command.invoke(context)
        except TyperException as error:
            hint = _("See: {verb} --help", verb=self.name)
            raise UsageError(f"{_complaint(error)} {hint}") from None
        clean = {name: _clean(value) for name, value in values.items()}
        return partial(self._function, **_gathered(self._parameters, clean))

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return _parameters(self._function)[1:]

    @cached_property
    def _command(self) -> Any:
        def values(**given: object) -> dict[str, object]:
            return given

        flat = list(_flattened(self._parameters))
        values.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        values.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
        info = CommandInfo(self.name, callback=values, add_help_option=False)
        return get_command_from_info(info, pretty_exceptions_short=False, rich_markup_mode=None)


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
    if isinstance(value, list):
        return list(map(_clean, value))
    return clean_text(value) if isinstance(value, str) else value


def clean_text(text: str) -> str:
    """One spelling for what looks the same. A path is no text, and is left as it is."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UsageError(_("This text is not valid Unicode. Set the terminal to UTF-8.")) from None
    return unicodedata.normalize("NFC", text).strip()


def _complaint(error: TyperException) -> str:
    """Typer's own messages are in English only, and repeat words that may be secret."""
    match error:
        case exceptions.NoSuchOption(option_name=option, possibilities=[nearest, *_others]):
            return _(
                "There is no option {option}. Did you mean {nearest}?",
                option=option,
                nearest=nearest,
            )
        case exceptions.NoSuchOption(option_name=option):
            return _("There is no option {option}.", option=option[:30])
        case exceptions.BadOptionUsage(option_name=option):
            return _("{option} takes no value.", option=option)
        case exceptions.MissingParameter(param=param):
            return _("{parameter} is missing.", parameter=_shown(param))
        case exceptions.BadParameter(param=param):
            return _("{parameter} takes a whole number.", parameter=_shown(param))
    return _('There are too many words. Put a name or a text of several words in "quotes".')


def _shown(param: Any) -> str:
    return str(param.metavar if isinstance(param, TyperArgument) else param.opts[0])
