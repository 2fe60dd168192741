"""Lines: what a projection has to say, before a terminal or a page gives it a look."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.character import CharacterId

# Terminal escapes, and the marks that make text read in another order than it is stored.
_CONTROLS = "[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
_BREAKS = "\r\n|[\r\v\f\u2028\u2029]"


class Tone(StrEnum):
    PLAIN = "plain"
    QUIET = "quiet"
    HEADING = "heading"
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"
    ALARM = "alarm"
    WARNING = "warning"
    SECRET = "secret"
    COMMAND = "command"  # To be pasted, and so never wrapped.


class Line(Struct, frozen=True):
    """With a `verdict`, the tone is the verdict's alone. `margin` holds an entry's number."""

    text: str = ""
    tone: Tone = Tone.PLAIN
    verdict: str = ""
    who: CharacterId = ""
    margin: str | None = None

    def __str__(self) -> str:
        return f"{self.text}   {self.verdict}" if self.verdict else self.text


def indented(lines: Iterable[Line], margin: object = "") -> Iterator[Line]:
    """Lines set off by a margin, which the first one fills."""
    for line in lines:
        yield replace(line, margin=str(margin))
        margin = ""


def section(title: str, lines: Iterable[Line]) -> list[Line]:
    """A heading and its lines, or nothing if it has none."""
    body = [replace(line, margin=line.margin or "") for line in lines]
    return [Line(), Line(title, Tone.HEADING), *body] if body else []


def harmless(text: str) -> str:
    """Users' text with one kind of line break, and nothing that a display would obey."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, "\ufffd", re.sub(_BREAKS, "\n", text))


def shown(path: Path | str) -> str:
    """A path need not be valid Unicode, which a page and JSON must be."""
    return os.fsencode(path).decode(errors="replace")


def reworded(data: Any, change: Callable[[str], str]) -> Any:
    """Plain data with every text in it changed, but not its keys."""
    match data:
        case str():
            return change(data)
        case dict():
            return {key: reworded(item, change) for key, item in data.items()}
        case list() | tuple():
            return [reworded(item, change) for item in data]
    return data


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def term(number: int, name: str = "") -> str:
    """One term of a sum: `+ 2 Crochetage`."""
    return f"{'−' if number < 0 else '+'} {abs(number)} {name}".rstrip()


def pips(value: int, top: int) -> str:
    return "●" * value + "○" * (top - value)


def bar(share: float, width: int = 30) -> str:
    return ("█" * round(share * width)).ljust(width)


def typed(name: str) -> str:
    """A name as a command takes it."""
    return name if re.fullmatch(r"\w+", name) else f'"{name}"'
