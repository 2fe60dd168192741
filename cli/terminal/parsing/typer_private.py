"""Every use of typer's private parts. Check this module before allowing a newer typer."""

from collections.abc import Callable
from typing import Any

from typer import TyperException
from typer._click import exceptions
from typer.core import TyperArgument, TyperCommand
from typer.main import get_command_from_info
from typer.models import CommandInfo

from greffe.projections.text.language import _, as_typed, spoken
from greffe.projections.text.vocabulary import in_french


class _Command(TyperCommand):
    """It builds its parser once, where typer would for each line."""

    _parser: Any = None

    def make_parser(self, ctx: Any) -> Any:
        self._parser = self._parser or super().make_parser(ctx)
        return self._parser


def command_from(name: str, callback: Callable[..., object]) -> Any:
    """Typer's parser for one function, without the cost of an application."""
    info = CommandInfo(name, cls=_Command, callback=callback, add_help_option=False)
    return get_command_from_info(info, pretty_exceptions_short=False, rich_markup_mode=None)


def complaint(error: TyperException) -> str:
    """Typer's own messages are in English only, and repeat words that may be secret."""
    match error:
        case exceptions.NoSuchOption(option_name=option) if nearest := _nearest(error):
            return _(
                "There is no option {option}. Did you mean {nearest}?",
                option=f"{nearest}…" if option.startswith(nearest) else option,
                nearest=as_typed(nearest),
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


def answer_shell(
    program: str, variable: str, instruction: str, suggest: Callable[[list[str], str], list[str]]
) -> int:
    """Speak a shell's protocol for completion, and leave the meaning of the words to `suggest`."""
    from typer._click.shell_completion import CompletionItem
    from typer._completion_classes import completion_init
    from typer.completion import shell_complete

    class AnyWords(TyperCommand):
        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            ctx.args = list(args)
            return args

        def shell_complete(self, ctx: Any, incomplete: str) -> list[CompletionItem]:
            return list(map(CompletionItem, suggest(list(ctx.args), incomplete)))

    completion_init()
    command = AnyWords(program, add_help_option=False)
    return shell_complete(command, {}, program, variable, instruction)


def completion_script(program: str, variable: str, shell: str) -> str:
    from typer._completion_shared import get_completion_script

    return get_completion_script(prog_name=program, complete_var=variable, shell=shell)


def _nearest(error: exceptions.NoSuchOption) -> str | None:
    """Typer's guess knows only the English names."""
    from difflib import get_close_matches

    params = error.ctx.command.params if error.ctx else []
    english = [name for p in params for name in p.opts + p.secondary_opts if name.startswith("--")]
    french = list(map(in_french, english))
    if error.possibilities and spoken() != "fr":
        return error.possibilities[0]
    return next(iter(get_close_matches(error.option_name, english + french, n=1)), None)


def _shown(param: Any) -> str:
    return str(param.metavar if isinstance(param, TyperArgument) else param.opts[0])
