"""Shell completion: typer's scripts and protocol, answered by the prompt's completer."""

import io
import os
import re
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from msgspec import Struct
from typer import Typer
from typer.completion import shell_complete
from typer.core import TyperCommand
from typer.main import get_command

from greffe.cli.terminal.completion import COMPLETION_VARIABLE
from greffe.cli.terminal.completion.suggestions import suggest
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.words import take_flag, take_option
from greffe.domain.basics.names import closeness, fold
from greffe.replays.errors import GreffeError, using

_PROGRAM = "greffe"
_SCRIPTS = {
    "bash": ".bash_completions/greffe.sh",
    "zsh": ".zfunc/_greffe",
    "fish": ".config/fish/completions/greffe.fish",
}


class _Offer(Struct, frozen=True):
    """A word, as typer's protocol reads it."""

    value: str
    help: str | None = None


class _AnyWords(TyperCommand):
    """Typer's `autocompletion` would drop `Théo` for `th`, since it compares first letters."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.args = list(args)
        return args

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        suggest = _suggest_unaccented if ctx.obj.endswith("powershell") else _suggest
        return list(map(_Offer, suggest(list(ctx.args), incomplete)))


def answer_shell(instruction: str) -> int:
    app = Typer()
    app.command(cls=_AnyWords, add_help_option=False)(lambda: None)
    settings = {"obj": instruction}
    return shell_complete(get_command(app), settings, _PROGRAM, COMPLETION_VARIABLE, instruction)


def script_for(shell: str) -> str:
    # Typer warns of a bash as old as that of macOS, in which this script works.
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        answer_shell(f"source_{shell}")
    script = printed.getvalue().strip()
    # Typer's script for PowerShell would rebind the Tab key, for every program.
    return "\n".join(line for line in script.split("\n") if "PSReadLine" not in line)


def install_for(shell: str) -> Path:
    path = Path.home() / _SCRIPTS[shell]
    with using(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"{script_for(shell)}\n".encode())
    if shell == "bash":
        quoted = str(path).replace("'", r"'\''")
        _add_line(Path.home() / ".bashrc", f"source '{quoted}'")
    elif shell == "zsh":
        _add_line(Path.home() / ".zshrc", "fpath+=~/.zfunc; autoload -Uz compinit; compinit")
    return path


def _add_line(path: Path, line: str) -> None:
    """The user's file is only appended to, and never decoded: it may be in any encoding."""
    with using(path), path.open("a+b") as file:
        file.seek(0)
        if (added := os.fsencode(line)) not in file.read():
            file.write(b"\n" + added + b"\n")


def _suggest_unaccented(words: list[str], started: str) -> list[str]:
    """PowerShell would read accents in the console's code page, and a name matches without them."""
    return [word if word.isascii() else fold(word) for word in _suggest(words, started)]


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
