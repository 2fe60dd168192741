"""A table of adversaries, from a scenario or from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol, cast

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.campaign.characters import numbered, review
from greffe.domain.campaign.notes import Genre
from greffe.domain.character import Sheet, Side
from greffe.domain.games import GAMES, game_named, part_of
from greffe.domain.log.entry import Command
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.replays.errors import GreffeError, refusals_worded
from greffe.replays.importing.cells import Cells, is_filled
from greffe.replays.importing.documents import Document, Figure, Foe, Piece, Spot, check_count

Row = tuple[Spot, list[str]]

_NAMES = ("name", "nom", "adversary", "adversaire", "npc", "pnj", "character", "personnage")
_SHEET_COLUMNS = {
    "about": ("description", "about", "à propos"),
    "side": ("side", "camp"),
    "portrait": ("portrait",),
}
_OTHER_COLUMNS = {
    "name": _NAMES,
    "count": ("count", "number", "nombre", "nb", "quantité"),
    "scene": ("scene",),
}
_SIDES = {
    **dict.fromkeys(("ally", "allié", "alliée"), Side.ALLY),
    **dict.fromkeys(("foe", "enemy", "ennemi", "ennemie"), Side.FOE),
}
_TOTALS = ("total", "totaux", "total general", "grand total")
_DELIMITERS = ";,\t"


class GameColumns(Protocol):
    COLUMNS: Mapping[str, Sequence[str]]

    def sheet_from(self, name: str, cells: Cells) -> Sheet:
        """An adversary's own fields."""

    def definitions(self, table: Any) -> Iterable[tuple[str, Command]]:
        """Each item of a campaign's catalogue, in words and as the command that defines it."""


def own_part(game: str) -> GameColumns:
    return cast(GameColumns, part_of(game, "greffe.replays.importing.{game}"))


def read_csv(text: str, file: str, game: str) -> Document:
    """The headings are on the first row that has a column of names. Any row above is a note."""
    document, unread = Document(file), Spot(file)
    for delimiter in _DELIMITERS:
        rows = _rows(text, file, delimiter)
        if (top := next((n for n, row in enumerate(rows[:20]) if _has_names(row)), None)) is None:
            continue
        for spot, cells in rows[:top]:
            if words := " ".join(filter(None, cells)):
                with spot.blamed():
                    limits.check_text(words)
                document.pieces.append(Piece(text=words, genre=Genre.REMARK))
        if add_adversaries(document, rows[top:], game, "", needs_a_field=False):
            return document
    raise unread.refusal(_("No row has a column headed “Name”. Add one, above the adversaries."))


def add_adversaries(
    document: Document, rows: Iterable[Row], game: str, scene: str, *, needs_a_field: bool = True
) -> bool:
    """Say whether it is a table of adversaries. If so, the document gets them."""
    top, headings = next(body := iter(rows))
    fields = _fields(headings, game)
    if "name" not in fields or (needs_a_field and set(fields) <= {"", *_OTHER_COLUMNS}):
        return False
    for place, field in enumerate(fields):
        if field and field in fields[:place]:
            message = _("Two columns say the same as “{heading}”.", heading=headings[place])
            raise top.refusal(message)
    for spot, cells in body:
        if any(map(is_filled, cells)):
            with spot.blamed():
                if any(cells[len(headings) :]):
                    raise GreffeError("bad_import", _("This row has more cells than headings."))
                with _naming_its_game(headings, cells, game), refusals_worded():
                    row = list(zip(fields, headings, cells, strict=False))
                    _add(document, row, game, scene, spot)
                check_count(len(document.pieces) + len(document.foes))
    return True


def _fields(headings: Sequence[str], game: str) -> list[str]:
    columns = _OTHER_COLUMNS | _SHEET_COLUMNS | dict(own_part(game).COLUMNS)
    known = {_bare(name): field for field, names in columns.items() for name in names}
    return [known.get(_bare(heading), "") for heading in headings]


@contextmanager
def _naming_its_game(headings: Sequence[str], cells: Sequence[str], game: str) -> Iterator[None]:
    """A refusal first says so if another game reads the row, and knows as many of its columns."""
    try:
        yield
    except GreffeError as error:
        unknown = _fields(headings, game).count("")
        for other in GAMES:
            fields = _fields(headings, other)
            row = list(zip(fields, headings, cells, strict=False))
            if fields.count("") <= unknown and _is_readable(row, other):
                hint = _(
                    "This looks like a table for {other}, but this campaign plays {game}.",
                    other=games.messages(other).TITLE,
                    game=games.messages(game).TITLE,
                )
                raise GreffeError(error.code, f"{hint}\n{error.message}") from None
        raise


def _is_readable(row: Sequence[tuple[str, str, str]], game: str) -> bool:
    with suppress(GreffeError), refusals_worded():
        _add(Document(""), row, game, "", Spot(""))
        return True
    return False


def _add(
    document: Document, row: Sequence[tuple[str, str, str]], game: str, scene: str, spot: Spot
) -> None:
    cells = Cells({field: (heading, cell) for field, heading, cell in row})
    name = " ".join(cells.text("name").split())
    is_nameless = not any(map(str.isalnum, name))
    if is_nameless and any(field in cells for field, *_rest in row if field not in ("", "name")):
        raise GreffeError("bad_import", _("This row has no name."))
    if is_nameless or _bare(name) in _TOTALS:  # It is about the table, and is nobody.
        limits.check_text(words := " ".join(cell for *_rest, cell in row if cell))
        document.pieces.append(Piece(text=words, genre=Genre.REMARK, scene=scene))
        return
    for _field, _heading, cell in row:
        limits.check_text(cell, optional=True)
    side = cells.one_of("side", _SIDES) or Side.FOE
    sheet = replace(own_part(game).sheet_from(name, cells), about=cells.text("about"), side=side)
    count = None if (given := cells.number("count")) == 1 else given
    review(game_named(game), numbered(sheet, count)[-1])
    limits.check_name(scene := " ".join(cells.text("scene").split()) or scene, optional=True)
    portrait = Figure(cells.text("portrait"), spot, anywhere=True) if "portrait" in cells else None
    document.foes.append(foe := Foe(sheet, count, scene, portrait))
    document.pieces += (
        Piece(text=cell, title=heading, genre=Genre.REMARK, scene=scene, about=foe)
        for field, heading, cell in row
        if not field and is_filled(cell)
    )


def _rows(text: str, file: str, delimiter: str) -> list[Row]:
    """Excel may name its delimiter on a first line, which it shows as no row."""
    rows: list[Row] = []
    lines = io.StringIO(re.sub(r"\A\"?sep=.\"?\n", "", text))
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            rows.append((Spot(file, len(rows) + 1, is_row=True), [c.strip() for c in cells]))
    except csv.Error:
        if any(map(_has_names, rows[:20])):
            message = _("A quotation mark is out of place, or is never closed.")
            raise Spot(file, len(rows) + 1, is_row=True).refusal(message) from None
    return rows


def _has_names(row: Row) -> bool:
    return any(_bare(cell) in map(_bare, _NAMES) for cell in row[1])


def _bare(heading: str) -> str:
    return fold(heading[:50]).strip(" :.").removesuffix("s")
