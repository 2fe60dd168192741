"""The words of a command that is printed to be pasted into bash, zsh or PowerShell."""

import re
import shlex
import sys
from pathlib import Path
from shutil import which

_BARE = re.compile(r"[\w./][\w./:-]*")
# PowerShell takes curly quotation marks for straight ones.
_LIVE_IN_DOUBLE_QUOTES = re.compile(r'[$`!\\"“”„]')
_SINGLE_QUOTE = re.compile("['‘’‚‛]")


def program() -> str:
    """`greffe`, or the path that it was run by if it is not on the PATH."""
    path = Path(sys.argv[0])
    # PowerShell takes a quoted first word for a text, and runs nothing.
    can_be_pasted = path.stem == "greffe" and _BARE.fullmatch(path.as_posix())
    return path.as_posix() if can_be_pasted and not which("greffe") else "greffe"


def quoted(path: Path) -> str:
    text = path.as_posix()
    if _BARE.fullmatch(text):
        return text
    if not _LIVE_IN_DOUBLE_QUOTES.search(text):
        return f'"{text}"'
    # These two agree unless the path also holds an apostrophe, which no spelling gets past both.
    if sys.platform == "win32":
        return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", text) + "'"
    return shlex.quote(text)
