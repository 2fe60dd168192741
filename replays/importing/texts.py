"""A text file as people save it: any usual encoding, and any line end."""

import math
import re
from collections.abc import Callable

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

_LINE_END = re.compile(r"\r+\n|\r|\n")
_UNMARKED = {0: ["utf_16_be"], 1: ["utf_16_le"]}
# A file that is partly UTF-8 would be garbled as Windows-1252, so it is refused instead.
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xaf]|\xc2[\xab\xbb]")

# How the files of word processors, spreadsheets and databases start.
NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF", b"SQLite format")


def decoded(data: bytes, bad_line: Callable[[int, str], GreffeError]) -> str:
    """UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Each byte of UTF-16 with no mark would pass for a letter of Windows-1252.
    usual = _UNMARKED.get(data[:2].find(0), ["utf_8", "utf_16", "cp1252"])
    # However odd a text looks, it is read, and as UTF-8 if it can be.
    readings = from_bytes(data, cp_isolation=usual, threshold=math.inf)
    found = next((one for one in readings if one.encoding == "utf_8"), readings.best())
    if found is None or (found.encoding == "cp1252" and _UTF8_LETTER.search(data)):
        before = data.decode(errors="replace").partition("\ufffd")[0]
        message = _("The encoding is damaged or mixed here. Save the file as UTF-8.")
        raise bad_line(len(_LINE_END.findall(before)) + 1, message)
    return _LINE_END.sub("\n", str(found))
