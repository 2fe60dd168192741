"""A sheet as it is being edited: what it holds now, with the GM's unsaved changes laid over it.

Each change names the value that it was made over, and is set aside if another has come since.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct, field

from greffe.cli.web.forms.model import Choice, digest
from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Refusal
from greffe.projections.text.language import _
from greffe.projections.wording.refusals import word

YES = "yes"
_NEW = "+"
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")


class Change(Struct, frozen=True):
    over: str
    value: str


Changes = Mapping[str, Change]


class Cell(Struct):
    """One control. It has `bounds` if it holds a number."""

    name: str
    label: str
    was: str
    value: str
    bounds: tuple[int, int] | None = None
    choices: Sequence[Choice] = ()
    fault: str = ""

    @property
    def over(self) -> str:
        return digest(self.was)

    @property
    def is_changed(self) -> bool:
        return self.value != self.was

    @property
    def text(self) -> str:
        return self.value.strip()

    @property
    def number(self) -> int:
        return int(self.value) if _WHOLE_NUMBER.fullmatch(self.value) else 0

    def to(self, value: object) -> Changes:
        """What a button sends, to give it this value."""
        return {self.name: Change(self.over, str(value))}

    @property
    def told(self) -> str:
        return (
            f"{self.label} {self.was or '–'} → {self.value or '–'}" if self.bounds else self.label
        )


class Row(Struct):
    """An item of a list. Its `key` stays the same when it is renamed."""

    key: str
    name: Cell
    gone: Cell
    cells: dict[str, Cell] = field(default_factory=dict)

    @property
    def is_new(self) -> bool:
        return self.key.startswith(_NEW)

    @property
    def is_kept(self) -> bool:
        return bool(self.name.text and not self.gone.value)

    @property
    def fault(self) -> str:
        cells = () if self.gone.value else (self.name, *self.cells.values())
        return next((cell.fault for cell in cells if cell.fault), "")

    @property
    def told(self) -> list[str]:
        if self.is_new:
            return [f"+ {self.name.text}"] if self.is_kept else []
        if self.gone.value:
            return [f"− {self.name.was}"]
        renamed = [f"{self.name.was} → {self.name.text}"] if self.name.is_changed else []
        return renamed + [cell.told for cell in self.cells.values() if cell.is_changed]


class Preset(Struct, frozen=True):
    """A button that fills several cells."""

    label: str
    hint: str
    changes: Changes
    is_chosen: bool


class Draft:
    """A game asks for each cell with what the sheet holds, and is told what it is to hold."""

    def __init__(self, changes: Changes) -> None:
        self.cells: dict[str, Cell] = {}
        self.lists: dict[str, list[Row]] = {}
        self.presets: list[Preset] = []
        self.warnings: list[str] = []
        self._changes = changes
        self._honoured: set[str] = set()
        self._refusal = ""

    def cell(
        self,
        name: str,
        label: str,
        held: object,
        choices: Iterable[Choice] = (),
        row: Row | None = None,
    ) -> Cell:
        if row is None:
            cell = self.cells[name] = self._cell(name, label, held)
        else:
            path = f"{row.name.name.rpartition('/')[0]}/{name}"
            cell = row.cells[name] = self._cell(path, f"{row.name.text} {label}".strip(), held)
        cell.choices = tuple(choices)
        if cell.choices and cell.value not in (choice.value for choice in cell.choices):
            cell.value = cell.was if cell.was in (c.value for c in cell.choices) else ""
        return cell

    def number(
        self,
        name: str,
        label: str,
        held: int | None,
        bounds: tuple[int, int] = (0, limits.SCORE),
        row: Row | None = None,
        *,
        optional: bool = False,
    ) -> Cell:
        cell = self.cell(name, label, held, row=row)
        low, high = cell.bounds = bounds
        is_sound = _WHOLE_NUMBER.fullmatch(cell.value) and low <= cell.number <= high
        if not is_sound and (cell.value or not optional):
            cell.fault = _("Give a number from {low} to {high}.", low=low, high=high)
        return cell

    def rows(self, name: str, held: Iterable[str]) -> list[Row]:
        """A list's items, then those that were added to it."""
        paths = (path.split("/") for path in self._changes if path.startswith(f"{name}/{_NEW}"))
        items = {digest(item): item for item in held} | {path[1]: "" for path in paths}
        rows = self.lists[name] = [self._row(name, key, item) for key, item in items.items()]
        taken = set()
        for row in (row for row in rows if not row.gone.value):
            if not row.name.text:
                row.name.fault = "" if row.is_new else _("Give it a name, or remove it.")
            elif fold(row.name.text) in taken:
                row.name.fault = _("This name is already in the list.")
            taken.add(fold(row.name.text))
        return rows

    def names(self, name: str, held: Iterable[str]) -> tuple[str, ...]:
        """A list whose items have nothing but a name."""
        return tuple(row.name.text for row in self.rows(name, held) if row.is_kept)

    def adding(self, name: str) -> Changes:
        """What a button sends, to add a row to a list."""
        added = sum(row.is_new for row in self.lists[name])
        return Cell(f"{name}/{_NEW}{added}/name", "", "", "").to("")

    def blame(self, refusal: Refusal) -> None:
        """Put a rule's refusal beside the cell or the row that it is about."""
        path = refusal.field.removeprefix("sheet.")
        rows = (row for row in self.lists.get(path, ()) if row.is_kept)
        about = refusal.facts.get("name") or refusal.facts.get("what")
        if cell := self.cells.get(path) or next(
            (row.name for row in rows if row.name.text == about), None
        ):
            cell.fault = cell.fault or word(refusal)
        elif not self.fault:
            self._refusal = word(refusal)

    @property
    def fault(self) -> str:
        faults = [cell.fault for cell in self.cells.values()] + [row.fault for row in self._rows()]
        return next(filter(None, faults), self._refusal)

    @property
    def told(self) -> list[str]:
        """What would change, in a few words for each."""
        own = [cell.told for cell in self.cells.values() if cell.is_changed]
        return own + [words for row in self._rows() for words in row.told]

    @property
    def is_overtaken(self) -> bool:
        return not self._honoured.issuperset(self._changes)

    @property
    def is_clean(self) -> bool:
        is_adding = any(row.is_new and not row.gone.value for row in self._rows())
        return not (self.told or is_adding or self.is_overtaken)

    def _rows(self) -> Iterator[Row]:
        return (row for rows in self.lists.values() for row in rows)

    def _row(self, name: str, key: str, item: str) -> Row:
        at = f"{name}/{key}"
        return Row(key, self._cell(f"{at}/name", _("Name"), item), self._cell(f"{at}/gone", "", ""))

    def _cell(self, name: str, label: str, held: object) -> Cell:
        was = YES if held is True else "" if held is None or held is False else str(held)
        cell, change = Cell(name, label, was, was), self._changes.get(name)
        if change and change.over == cell.over:
            cell.value = change.value
        if change and (change.value == cell.value or digest(change.value) == change.over):
            self._honoured.add(name)
        return cell
