"""Shell completion: typer's scripts and protocol, answered by the prompt's completer."""

import re
from pathlib import Path

from greffe.cli.completion import COMPLETION_VARIABLE
from greffe.cli.completion.suggestions import suggest
from greffe.cli.dispatch.context import Context
from greffe.cli.grammar import typer_private
from greffe.cli.grammar.words import take_flag, take_option
from greffe.domain.basics.names import closeness, fold
from greffe.replays.errors import GreffeError

_PROGRAM = "greffe"


def answer_shell(instruction: str) -> int:
    return typer_private.answer_shell(_PROGRAM, COMPLETION_VARIABLE, instruction, _suggest)


def script_for(shell: str) -> str:
    return typer_private.completion_script(_PROGRAM, COMPLETION_VARIABLE, shell)


def install_for(shell: str) -> Path:
    return typer_private.install_completion(_PROGRAM, COMPLETION_VARIABLE, shell)


def _suggest(words: list[str], started: str) -> list[str]:
    try:
        take_flag(words, "--json")
        take_option(words, "--lang", "--langue")
        file = take_option(words, "--file", "--fichier", "-f")
    except GreffeError:
        return []
    with Context(Path(file).expanduser() if file else None) as context:
        found = suggest(context, words, started)
    return list(filter(None, dict.fromkeys(_plain(word, started) for word in found)))


def _plain(choice: str, started: str) -> str:
    """One word of a name, which needs no quoting: a name must never be code for a shell."""
    if re.fullmatch(r"[\w-]+", choice):
        return choice
    words = re.findall(r"\w+", choice)
    fitting = [word for word in words if not started or closeness(started, word)]
    return next((word for word in fitting if len(fold(word)) > 2), fitting[0] if fitting else "")
