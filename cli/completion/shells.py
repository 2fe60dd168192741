"""Shell completion: typer's scripts and protocol, answered by the prompt's completer."""

import re
from pathlib import Path
from typing import Any

from typer._click.shell_completion import CompletionItem
from typer._completion_classes import completion_init
from typer._completion_shared import get_completion_script, install
from typer.completion import shell_complete
from typer.core import TyperCommand

from greffe.cli.completion.suggestions import suggest
from greffe.cli.dispatch.context import Desk
from greffe.cli.grammar.words import take_flag, take_option
from greffe.cli.main import COMPLETION_VARIABLE
from greffe.domain.basics.names import closeness, fold
from greffe.replays.errors import GreffeError

_PROGRAM = "greffe"


class _AnyWords(TyperCommand):
    """Takes every word as it comes, and leaves their meaning to the completer."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.args = list(args)
        return args

    def shell_complete(self, ctx: Any, incomplete: str) -> list[CompletionItem]:
        words = list(ctx.args)
        try:
            take_flag(words, "--json")
            take_option(words, "--lang")
            file = take_option(words, "--file", "-f")
        except GreffeError:
            return []
        with Desk(Path(file).expanduser() if file else None) as desk:
            found = suggest(desk, words, incomplete)
        return [
            CompletionItem(word)
            for word in dict.fromkeys(_plain(w, incomplete) for w in found)
            if word
        ]


def answer_shell(instruction: str) -> int:
    completion_init()
    command = _AnyWords(_PROGRAM, add_help_option=False)
    return shell_complete(command, {}, _PROGRAM, COMPLETION_VARIABLE, instruction)


def script_for(shell: str) -> str:
    return get_completion_script(prog_name=_PROGRAM, complete_var=COMPLETION_VARIABLE, shell=shell)


def install_for(shell: str) -> Path:
    return install(shell, _PROGRAM, COMPLETION_VARIABLE)[1]


def _plain(choice: str, started: str) -> str:
    """One word of a name, which needs no quoting: a name must never be code for a shell."""
    if re.fullmatch(r"[\w-]+", choice):
        return choice
    words = re.findall(r"\w+", choice)
    fitting = [word for word in words if not started or closeness(started, word)]
    return next((word for word in fitting if len(fold(word)) > 2), fitting[0] if fitting else "")
