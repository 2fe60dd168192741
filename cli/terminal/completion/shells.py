"""Shell completion: typer's scripts and protocol, answered by the prompt's completer."""

import os
import re
from pathlib import Path

from greffe.cli.terminal.completion import COMPLETION_VARIABLE
from greffe.cli.terminal.completion.suggestions import suggest
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing import typer_private
from greffe.cli.terminal.parsing.words import take_flag, take_option
from greffe.domain.basics.names import closeness, fold
from greffe.replays.errors import GreffeError, using

_PROGRAM = "greffe"
_SCRIPTS = {
    "bash": ".bash_completions/greffe.sh",
    "zsh": ".zfunc/_greffe",
    "fish": ".config/fish/completions/greffe.fish",
}


def answer_shell(instruction: str) -> int:
    suggest = _suggest_unaccented if instruction.endswith("powershell") else _suggest
    return typer_private.answer_shell(_PROGRAM, COMPLETION_VARIABLE, instruction, suggest)


def script_for(shell: str) -> str:
    script = typer_private.completion_script(_PROGRAM, COMPLETION_VARIABLE, shell)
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
