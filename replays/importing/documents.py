"""What one file brings, whatever its kind, and how a fault in it is placed."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from greffe.domain.campaign.notes import Genre
from greffe.domain.character import Sheet
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, refusals_worded

MOST_PIECES = 5_000


class Spot(Struct, frozen=True):
    """A file, and a line of it or, in a spreadsheet, a row. With 0, the whole file."""

    file: str
    number: int = 0
    is_row: bool = False

    def __str__(self) -> str:
        if not self.number:
            return self.file
        if self.is_row:
            return _("{file}, row {number}", file=self.file, number=self.number)
        return _("{file}, line {number}", file=self.file, number=self.number)

    def refusal(self, message: str, code: str = "bad_import") -> GreffeError:
        where = _("Nothing was recorded, because of {place}:", place=self)
        return GreffeError(code, f"{where}\n{message}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            with refusals_worded():
                yield
        except GreffeError as error:
            raise self.refusal(error.message, error.code) from None


class Figure(Struct):
    """A picture as the file names it. Once it is found, it has its `hash` in the album.

    `original` is the hash of the file as it came, which no change of encoder alters. One that
    is inside the text has its `base64`.
    """

    name: str
    spot: Spot
    anywhere: bool = False
    hash: str = ""
    original: str = ""
    base64: str = ""


class Foe(Struct):
    sheet: Sheet
    count: int | None = None
    scene: str = ""
    portrait: Figure | None = None


class Piece(Struct, kw_only=True):
    """What becomes one secret note."""

    text: str = ""
    scene: str = ""
    genre: Genre | None = None
    title: str = ""
    figure: Figure | None = None
    about: Foe | None = None
    defines: str = ""


class Document(Struct):
    file: str
    name: str = ""
    scenes: list[str] = []
    pieces: list[Piece] = []
    foes: list[Foe] = []


def check_count(count: int) -> None:
    if count > MOST_PIECES:
        message = _("An import holds 5,000 notes and adversaries at most. Split it.")
        raise GreffeError("too_large", message)
