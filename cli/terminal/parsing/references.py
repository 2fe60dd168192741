"""Pointing at what was recorded: an entry by its number, a secret note by its S number."""

import re
from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing.parameters import argument
from greffe.projections.text.language import N_, _

EntryOrNote = Annotated[str, argument("N/SN", N_("An entry, as 12, or a secret note, as S3."))]


def note_number(typed: str) -> int | None:
    found = re.fullmatch(r"[Ss]([0-9]{1,12})", typed)
    return int(found[1]) if found else None


def entry_number(typed: str) -> int:
    """The refusal does not repeat what was typed, which may be a secret in the wrong place."""
    try:
        return int(typed)
    except ValueError:
        raise UsageError(_("Give an entry's number, as 12, or a secret note's, as S3.")) from None
