"""Texts: one spelling for what looks the same, and those that are still to be typed."""

import unicodedata
from collections.abc import Callable

from msgspec import Struct

from greffe.cli.grammar.errors import UsageError
from greffe.domain.basics import limits
from greffe.domain.basics.names import normalised_in_pieces
from greffe.domain.log.entry import Command
from greffe.projections.text.language import _
from greffe.replays.application.recording.recorder import Request

# More than the accents that normalising in pieces can leave apart from their letters.
_SEAMS = 1_000


class Unwritten(Struct, frozen=True):
    """A command that waits for its text. Nobody holds the file's lock while the GM types it."""

    from_input: bool
    written: Callable[[str], Command | Request]


Order = Command | Request | Unwritten


def with_text(typed: str | None, written: Callable[[str], Command | Request]) -> Order:
    """A command whose text may be left out or given as `-`, and is then asked for."""
    return Unwritten(typed == "-", written) if typed is None or typed == "-" else written(typed)


def clean_text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UsageError(_("This text is not valid Unicode. Set the terminal to UTF-8.")) from None
    if len(text := text.strip()) > limits.TEXT_LENGTH:
        text = normalised_in_pieces("NFC", text)
        if len(text) > limits.TEXT_LENGTH + _SEAMS:
            limits.check_text(text)
    return unicodedata.normalize("NFC", text).strip()
