"""The terminal: colour, width and encoding. Users' text is never markup, and moves no cursor."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import typer

from greffe.cli.reply import Reply
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, harmless
from greffe.replays.errors import GreffeError

_MARGIN = 4
_NARROWEST = 20
_LONG_WORK = 5_000
_NOT_ASCII = "[^ -~]"
_CONTROLS = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
_STYLES: dict[Tone, dict[str, Any]] = {
    Tone.QUIET: {"dim": True},
    Tone.HEADING: {"bold": True},
    Tone.GOOD: {"fg": "green", "bold": True},
    Tone.MIXED: {"fg": "yellow", "bold": True},
    Tone.BAD: {"fg": "red", "bold": True},
    Tone.ALARM: {"fg": "bright_white", "bg": "red", "bold": True},
    Tone.WARNING: {"fg": "yellow"},
    Tone.SECRET: {"fg": "magenta"},
}
_STAND_INS = {
    **dict(zip("●○·−–—“”«»’▶█▓▒░№✂", '#.|---""""\'>#***#-', strict=True)),
    **{"─": "-", "→": "->", "←": "<-", "≤": "<=", "œ": "oe", "χ": "chi"},
}


def prepare() -> None:
    """Files and pipes get UTF-8. A console that lacks a character shows the nearest thing."""
    codecs.register_error("greffe", _stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            as_it_is = is_terminal(stream) or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors="greffe")


def answer(reply: Reply, as_json: bool) -> None:
    # After `-o /dev/stdout` the output is a document, and a word about it would spoil it.
    stream = sys.stderr if _is_standard_output(reply.keys.get("file")) else sys.stdout
    if as_json:
        stream.write(_json(reply, stream) + "\n")
    elif reply.document is not None:
        _write_document(reply.document, stream)
    else:
        show(reply.lines, stream)
    stream.flush()
    if reply.failure:
        complain(reply.failure)


def refuse(error: GreffeError, as_json: bool) -> None:
    complain(error.message)
    if as_json:
        answer(Reply({"ok": False, "error": {"code": error.code, "message": error.message}}), True)


def complain(message: str) -> None:
    show([Line(part, Tone.WARNING) for part in message.split("\n")], sys.stderr)


def show(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    columns, colour = width(stream), has_colour(stream)
    for line in lines:
        stream.write(formatted(line, columns, colour) + "\n")


def formatted(line: Line, columns: int | None, colour: bool) -> str:
    margin = "" if line.margin is None else f"{line.margin:>{_MARGIN}}  "
    rows = harmless(str(line)).expandtabs(4).split("\n")
    if (
        columns
        and line.tone is not Tone.COMMAND
        and any(len(margin + row) > columns for row in rows)
    ):
        rows = _wrapped(rows, max(columns - len(margin), _NARROWEST))
    if colour and (style := _STYLES.get(line.tone)):
        if not line.verdict:
            rows = [typer.style(row, **style) for row in rows]
        elif rows[-1].endswith(line.verdict):
            rows[-1] = rows[-1].removesuffix(line.verdict) + typer.style(line.verdict, **style)
    return (margin + f"\n{' ' * len(margin)}".join(rows)).rstrip()


def width(stream: TextIO) -> int | None:
    """Output to a file or a pipe is not wrapped, unless COLUMNS asks for it."""
    if (asked := os.environ.get("COLUMNS", ""))[:5].isdecimal():
        return int(asked[:5])
    return os.get_terminal_size(stream.fileno()).columns if is_terminal(stream) else None


def has_colour(stream: TextIO) -> bool:
    # The old Windows console prints escape sequences as they are; Windows Terminal obeys them.
    able = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return able and is_terminal(stream) and not os.environ.get("NO_COLOR")


def is_interactive() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def is_terminal(stream: TextIO) -> bool:
    """On Windows `isatty` is true of any device, even NUL. Only a console has a mode."""
    if sys.platform == "win32" and stream.isatty():
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        handle = wintypes.HANDLE(get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return stream.isatty()


@contextmanager
def progress(total: int, long: int = _LONG_WORK) -> Iterator[Callable[[int], object]]:
    """A bar for long work, on a terminal only. Yields what moves it."""
    if total < long or not is_terminal(sys.stderr):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(_("Working…"), total=total)
        yield lambda done: bar.advance(task, done)


def _is_standard_output(file: object) -> bool:
    if not isinstance(file, Path):
        return False
    try:
        status = file.stat()
        return bool(status.st_ino) and os.path.samestat(status, os.fstat(sys.stdout.fileno()))
    except OSError:
        return False


def _write_document(document: str, stream: TextIO) -> None:
    """A file or a pipe gets the very bytes that `-o` would write."""
    if isinstance(stream, io.TextIOWrapper) and not is_terminal(stream):
        stream.reconfigure(encoding="utf-8", errors="greffe", newline="\n")
    stream.write(document)


def _wrapped(rows: list[str], room: int) -> list[str]:
    from textwrap import wrap

    # A hash stays in one piece, so that it can be copied.
    options: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return [
        piece
        for row in rows
        for piece in wrap(row, room, subsequent_indent="  ", **options) or [""]
    ]


def _json(reply: Reply, stream: TextIO) -> str:
    text = reply.json().decode()
    # PowerShell reads a pipe in the console's code page, which only ASCII comes through.
    plain = sys.platform == "win32" or "utf" not in stream.encoding.lower()
    return re.sub(_NOT_ASCII if plain else _CONTROLS, lambda at: json.dumps(at[0])[1:-1], text)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or bare or "?", error.start + 1
