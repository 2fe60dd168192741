"""A sheet that a player proposes, and how it is laid over one that has changed since."""

from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics.values import Indivisible
from greffe.domain.character import CharacterId, Sheet
from greffe.domain.table import AnyTable


class Outcome(StrEnum):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Proposal(Struct, frozen=True):
    """A new character or, with `who`, a change to the sheet that `was` theirs.

    Only the phone that made it has its `ticket`. `key` is that of the seat which it earned.
    """

    number: int
    ticket: str
    sheet: Sheet
    who: CharacterId | None = None
    was: Sheet | None = None
    outcome: Outcome | None = None
    key: str = ""

    def sheet_at(self, table: AnyTable) -> Sheet:
        """What accepting it now would write. Where both changed a thing, the table's stands."""
        if self.who is None:
            return self.sheet
        sheet: Sheet = _merged(self.was, self.sheet, table.characters[self.who].sheet)
        return sheet


def _merged(was: Any, wanted: Any, now: Any) -> Any:
    if now == was:
        return wanted
    if wanted == was or None in (was, wanted, now) or isinstance(now, Indivisible):
        return now
    if isinstance(now, Struct):
        parts = {
            field: _merged(getattr(was, field), getattr(wanted, field), getattr(now, field))
            for field in now.__struct_fields__
        }
        return replace(now, **parts)
    if isinstance(now, dict):
        items = ((k, _merged(was.get(k), wanted.get(k), now.get(k))) for k in now | wanted)
        return {name: item for name, item in items if item is not None}
    if isinstance(now, tuple):
        kept = (item for item in now if item in wanted or item not in was)
        return (*kept, *(item for item in wanted if item not in (*was, *now)))
    return now
