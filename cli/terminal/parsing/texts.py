"""Texts: one spelling for what looks the same, and those that are still to be typed."""

from collections.abc import Callable

from msgspec import Struct

from greffe.cli.errors import UsageError
from greffe.domain.basics.texts import tidied
from greffe.projections.text.language import _
from greffe.replays.actions.action import AnyAction


class Unwritten(Struct, frozen=True):
    """A command that waits for its text. Nobody holds the file's lock while the GM types it."""

    from_input: bool
    written: Callable[[str], AnyAction]


Order = AnyAction | Unwritten


def with_text(typed: str | None, written: Callable[[str], AnyAction]) -> Order:
    """A command whose text may be left out or given as `-`, and is then asked for."""
    return Unwritten(typed == "-", written) if typed is None or typed == "-" else written(typed)


def clean_text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UsageError(_("This text is not valid Unicode. Set the terminal to UTF-8.")) from None
    return tidied(text)
