"""A delivery: all that a file, a folder or a zip brings, read and checked beforehand."""

import re
import unicodedata
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

from greffe.domain.basics.names import fold, normalised_in_pieces
from greffe.domain.basics.notices import Notice, ScreenWhy
from greffe.projections.text.language import N_, _, labelled
from greffe.replays.errors import GreffeError, using
from greffe.replays.importing import campaigns, folders, markdown, pictures, tables, texts
from greffe.replays.importing.documents import Document, Figure, Spot, check_count
from greffe.replays.storage import files
from greffe.replays.storage.album import hash_of

MOST_TEXT_BYTES = 4_000_000
MOST_LINES = 100_000
MOST_PICTURES = 500

MARKDOWN, TABLES = (".md", ".markdown", ".txt"), (".csv", ".tsv")

_OTHER_KIND = N_(
    "greffe imports Markdown (.md), a table saved as CSV, a folder or zip of those, or another"
    " campaign. Save a document as Markdown, and a spreadsheet as CSV."
)

# Is told how many pictures there are, and gives what to call as they get done.
Progress = Callable[[int], AbstractContextManager[Callable[[int], object]]]


class Delivery:
    """Its pictures wait in a file with no name, which a process that is killed cannot leave."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.name = ""
        self.documents: list[Document] = []
        self.warnings: list[Notice] = []
        self._spool = spool
        self._places: dict[str, tuple[int, int]] = {}

    def keep(self, jpeg: bytes) -> str:
        self._places[picture := hash_of(jpeg)] = (self._spool.seek(0, 2), self._spool.write(jpeg))
        return picture

    def jpeg(self, picture: str) -> bytes:
        start, length = self._places[picture]
        self._spool.seek(start)
        return self._spool.read(length)


@contextmanager
def delivered(path: Path, game: str, progress: Progress) -> Iterator[Delivery]:
    with ExitStack() as opened:
        with using(path):
            path.stat()
            delivery = Delivery(opened.enter_context(TemporaryFile()))
        if path.suffix.lower() == files.SUFFIX and path.is_file():
            with Spot(path.name).blamed():
                delivery.documents.append(campaigns.read(path, game, delivery.keep))
        else:
            with Spot(path.name or str(path)).blamed():
                folder, names = _folder(path, opened)
            _read(delivery, folder, names, game, Spot(path.name or str(path)))
            if len(delivery.documents) == 1:
                delivery.name = delivery.documents[0].name
            elif any(document.scenes for document in delivery.documents):
                titles = [one.name for one in delivery.documents if one.name not in one.scenes]
                delivery.name = next(filter(None, titles), path.resolve().stem)
            _add_pictures(delivery, folder, progress)
        yield delivery


def _folder(path: Path, opened: ExitStack) -> tuple[folders.Folder, list[str] | None]:
    """Where the files are, and which of them to read if not all."""
    if path.is_dir():
        return folders.OnDisk(path), None
    if path.suffix.lower() == ".zip" and path.is_file():
        return opened.enter_context(folders.zipped(path)), None
    return folders.OnDisk(path.parent), [path.name]


def _read(
    delivery: Delivery, folder: folders.Folder, names: list[str] | None, game: str, whole: Spot
) -> None:
    if names is None:
        if len(folder.names) > folders.MOST_FILES:
            raise whole.refusal(_("It holds over 20,000 files. Import the scenario's own folder."))
        # A plain text file beside a scenario is more often a licence than a part of it.
        wanted = {*MARKDOWN, *TABLES} - {".txt"}
        names = [name for name in folder.names if _ending(name) in wanted]
    if not names or _ending(names[0]) not in (*MARKDOWN, *TABLES):
        raise whole.refusal(_(_OTHER_KIND))
    room, are_several = MOST_TEXT_BYTES, sum(_ending(name) in MARKDOWN for name in names) > 1
    count = lines = 0
    for name in sorted(names, key=_as_people_sort):
        with Spot(name).blamed(), folder.open(name) as file:
            data = file.read(room + 1)
        if (room := room - len(data)) < 0:
            raise Spot(name).refusal(
                _("An import holds 4 MB of text at most. Split it."), "too_large"
            )
        text = _text(data, name)
        if (lines := lines + text.count("\n")) > MOST_LINES:
            message = _("An import holds 100,000 lines at most. Split it.")
            raise Spot(name).refusal(message, "too_large")
        if _ending(name) in TABLES:
            document = tables.read_csv(text, name, game)
        else:
            opening = unicodedata.normalize("NFC", PurePosixPath(name).stem) if are_several else ""
            document = markdown.read(text, name, game, opening=opening)
        delivery.documents.append(document)
        count += len(document.pieces) + sum(foe.count or 1 for foe in document.foes)
        with Spot(name).blamed():
            check_count(count)
    if not count:
        raise whole.refusal(_("There is nothing in it to import."))


def _text(data: bytes, name: str) -> str:
    if data.startswith(texts.NOT_TEXT):
        raise Spot(name).refusal(_(_OTHER_KIND))
    text = texts.decoded(data, lambda line, message: Spot(name, line).refusal(message))
    if (place := text.find("\0")) >= 0:
        spot = Spot(name, text.count("\n", 0, place) + 1)
        raise spot.refusal(_("This is not plain text, or it is damaged here. Save it again."))
    return "\n".join(map(_normalised, text.replace("\ufeff", "").split("\n")))


def _normalised(line: str) -> str:
    return line if unicodedata.is_normalized("NFC", line) else normalised_in_pieces("NFC", line)


def _add_pictures(delivery: Delivery, folder: folders.Folder, progress: Progress) -> None:
    wanted = [
        *((d, p.figure, pictures.SIDE) for d in delivery.documents for p in d.pieces if p.figure),
        *(
            (d, foe.portrait, pictures.PORTRAIT_SIDE)
            for d in delivery.documents
            for foe in d.foes
            if foe.portrait
        ),
    ]
    if len(wanted) > MOST_PICTURES:
        message = _("An import holds 500 pictures at most. Split it.")
        raise wanted[MOST_PICTURES][1].spot.refusal(message, "too_large")
    with progress(len(wanted)) as advance:
        for document, figure, side in wanted:
            with figure.spot.blamed(), _named(figure):
                if (data := _bytes_of(figure, folder, document.file)) is not None:
                    figure.original = sha256(data).hexdigest()
                    figure.hash = delivery.keep(pictures.prepared(data, side))
            if not figure.hash:
                why = ScreenWhy.REMOTE_PICTURE if _is_remote(figure) else ScreenWhy.MISSING_PICTURE
                delivery.warnings.append(Notice(why, place=figure.spot, name=figure.name[:200]))
            advance(1)


def _bytes_of(figure: Figure, folder: folders.Folder, beside: str) -> bytes | None:
    if figure.base64:
        try:
            return b64decode(figure.base64)
        except ValueError:
            return b""
    if _is_remote(figure) or not (name := folder.find(figure, beside)):
        return None
    with folder.open(name) as file:
        return pictures.read(file)


@contextmanager
def _named(figure: Figure) -> Iterator[None]:
    try:
        yield
    except GreffeError as error:
        raise GreffeError(error.code, labelled(figure.name, error.message)) from None


def _is_remote(figure: Figure) -> bool:
    return bool(re.match(r"(?i)(?:https?:|ftp:)?//", figure.name))


def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _as_people_sort(name: str) -> list[str]:
    """Scene 2 comes before scene 10."""
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", fold(name))]
