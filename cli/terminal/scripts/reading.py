"""Reading a script as people save it: any usual encoding, any line end, within limits."""

import io
import sys
from pathlib import Path
from typing import BinaryIO

from greffe.domain.basics.limits import LINE_LIMIT
from greffe.projections.text.language import _
from greffe.replays.application import campaigns
from greffe.replays.errors import GreffeError, using
from greffe.replays.importing import texts

MOST_LINES = 200_000
MOST_BYTES = 32_000_000

Script = list[tuple[int, str]]


def read_path(path: Path) -> Script:
    """`-` is standard input."""
    with using(path):
        if str(path) == "-":
            return read(sys.stdin.buffer)
        if campaigns.is_open(path):
            raise _not_text(1)
        with path.open("rb") as file:
            return read(file)


def read(file: BinaryIO) -> Script:
    """The lines that hold something, each with its number."""
    data = file.read(MOST_BYTES + 1)  # No more, so that an endless input is refused too.
    if len(data) > MOST_BYTES:
        raise bad_line(data.count(b"\n") + 1, _("A script holds 32 MB at most. Split it."))
    if data.startswith(texts.NOT_TEXT):
        raise _not_text(1)
    script = []
    for number, line in enumerate(io.StringIO(decode_text(data)), 1):
        if number > MOST_LINES:
            raise bad_line(number, _("A script holds 200,000 lines at most. Split it."))
        if len(line.rstrip("\n").encode()) > LINE_LIMIT:
            raise bad_line(number, _("A line holds 1 MB at most. Shorten it."))
        if "\0" in line:
            raise _not_text(number)
        if text := line.strip():
            script.append((number, text))
    return script


def decode_text(data: bytes) -> str:
    return texts.decoded(data, bad_line)


def _not_text(number: int) -> GreffeError:
    return bad_line(number, _("This is not plain text. Save the script as a .txt file."))


def bad_line(number: int, message: str, code: str = "bad_script") -> GreffeError:
    where = _("Nothing was recorded, because of line {number}:", number=number)
    return GreffeError(code, f"{where}\n{message}")
