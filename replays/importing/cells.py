"""The cells of one adversary's row, read as people write them."""

import re
from collections.abc import Mapping
from typing import TypeVar

from greffe.domain.basics.names import fold
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

V = TypeVar("V")

_BLANKS = ("", "-", "–", "—", "/")
_MINUS = str.maketrans(dict.fromkeys("−–", "-"))
# A spreadsheet may write a whole number as 3.0 or 3,00.
_WHOLE = re.compile(r"[x×]? ?([-+]?[0-9]{1,9})(?:[.,]0{1,2})?")
_SCORED = re.compile(r"(.*?[^\s:=(])\s*(?:[:=]\s*|\s|(?=[+(]))\(?([-+]?[0-9]{1,3})\)?")


class Cells:
    """Each goes by its field. A fault names the column, as the file heads it."""

    def __init__(self, cells: Mapping[str, tuple[str, str]]) -> None:
        self._cells = {field: cell for field, cell in cells.items() if is_filled(cell[1])}

    def __contains__(self, field: str) -> bool:
        return field in self._cells

    def text(self, field: str) -> str:
        return self._cells[field][1] if field in self else ""

    def number(self, field: str) -> int | None:
        if field not in self:
            return None
        if found := _WHOLE.fullmatch(self.text(field).translate(_MINUS)):
            return int(found[1])
        raise self.fault(field, _("Write a whole number."))

    def items(self, field: str) -> list[str]:
        parts = re.split(r"[,;\n](?![^()]*\))", self.text(field))
        return [" ".join(part.split()) for part in parts if part.strip()]

    def scores(self, field: str, default: int | None = None) -> dict[str, int]:
        """`Force 4, Agilité : 3, Tir=5`. With a `default`, a name may stand alone."""
        pairs = [self.scored(field, item, default) for item in self.items(field)]
        if len({fold(name) for name, _score in pairs}) < len(pairs):
            raise self.fault(field, _("A name comes twice. Keep one."))
        return dict(pairs)

    def scored(self, field: str, item: str, default: int | None = None) -> tuple[str, int]:
        found = _SCORED.fullmatch(item[-300:].translate(_MINUS))
        if found and not re.search(r"(?:^|[\s:=])[0-9]+\s", f"{found[1]} "):
            return item[: len(item) - len(found[0]) + found.end(1)], int(found[2])
        if found or default is None:
            message = _("Give each name its number, with commas between: Force 4, Agilité 3.")
            raise self.fault(field, message)
        return item, default

    def one_of(self, field: str, choices: Mapping[str, V]) -> V | None:
        if field not in self:
            return None
        for name, value in choices.items():
            if fold(name) == fold(self.text(field)):
                return value
        raise self.fault(field, _("Write one of: {names}.", names=", ".join(choices)))

    def fault(self, field: str, advice: str) -> GreffeError:
        column = _("The column “{heading}” cannot be read.", heading=self._cells[field][0])
        return GreffeError("bad_import", f"{column} {advice}")


def is_filled(cell: str) -> bool:
    return cell not in _BLANKS
