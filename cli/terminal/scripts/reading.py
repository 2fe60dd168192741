"""Reading a script as people save it: any usual encoding, any line end, within limits."""

import io
import math
import re
import sys
from pathlib import Path
from typing import BinaryIO

from greffe.domain.basics.limits import LINE_LIMIT
from greffe.projections.text.language import _
from greffe.replays.application import campaigns
from greffe.replays.errors import GreffeError, using

MOST_LINES = 200_000
MOST_BYTES = 32_000_000

Script = list[tuple[int, str]]

_LINE_END = re.compile(r"\r+\n|\r|\n")
_UNMARKED = {0: ["utf_16_be"], 1: ["utf_16_le"]}
# A file that is partly UTF-8 would be garbled as Windows-1252, so it is refused instead.
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xaf]|\xc2[\xab\xbb]")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF", b"SQLite format")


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
    if data.startswith(_DOCUMENTS):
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
    """UTF-8, UTF-16 or Windows-1252, with any line end."""
    from charset_normalizer import from_bytes

    # Each byte of UTF-16 with no mark would pass for a letter of Windows-1252.
    usual = _UNMARKED.get(data[:2].find(0), ["utf_8", "utf_16", "cp1252"])
    # Commands are no prose: however odd they look, they are read, and as UTF-8 if they can be.
    readings = from_bytes(data, cp_isolation=usual, threshold=math.inf)
    found = next((one for one in readings if one.encoding == "utf_8"), readings.best())
    if found is None or (found.encoding == "cp1252" and _UTF8_LETTER.search(data)):
        before = data.decode(errors="replace").partition("\ufffd")[0]
        message = _("The encoding is damaged or mixed here. Save the file as UTF-8.")
        raise bad_line(len(_LINE_END.findall(before)) + 1, message)
    return _LINE_END.sub("\n", str(found))


def _not_text(number: int) -> GreffeError:
    return bad_line(number, _("This is not plain text. Save the script as a .txt file."))


def bad_line(number: int, message: str, code: str = "bad_script") -> GreffeError:
    where = _("Nothing was recorded, because of line {number}:", number=number)
    return GreffeError(code, f"{where}\n{message}")
