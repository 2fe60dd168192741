"""Writing what leaves the campaign: recaps, the players' log, the rolls, a database."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal

from greffe.domain.campaign.corrections import voided_by
from greffe.domain.campaign.notes import Noted, retracted
from greffe.domain.log.events import Voided, about
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError
from greffe.replays.storage import files
from greffe.replays.storage.connection import troubles_worded
from greffe.replays.storage.history import History
from greffe.replays.storage.opening import LogFile

if TYPE_CHECKING:
    from greffe.projections.episodes.asides import Asides
    from greffe.projections.episodes.episode import Episode
    from greffe.projections.exports.spreadsheet import SecretRolls
    from greffe.projections.recap.model import Recap

RecapFormat = Literal["md", "html", "pdf", "discord"]
_RENDERERS = {"md": "markdown", "html": "html", "pdf": "pdf", "discord": "discord"}


def render(recap: "Recap", form: RecapFormat) -> str | bytes:
    if form == "pdf" and find_spec("typst") is None:
        message = _(
            "PDF needs typst, the extra greffe[pdf]. Install it with: {command}",
            command=_install_command(),
        )
        raise GreffeError("pdf_missing", message)
    document: str | bytes = import_module(f"greffe.projections.recap.{_RENDERERS[form]}").render(
        recap
    )
    return document


def write_document(source: LogFile, path: Path, document: str | bytes, *, private: bool) -> None:
    with files.replacing(path, source.path, private=private) as draft:
        draft.write_bytes(document.encode() if isinstance(document, str) else document)


def copy_log(history: History, file: BinaryIO, progress: Callable[[int], object]) -> None:
    for page in history.log.pages(range(1, history.head + 1)):
        file.writelines(line + b"\n" for line in page)
        progress(len(page))


def withdrawn_notes(history: History) -> Iterator[int]:
    """The notes that no recap shows any more, though the log still holds their text."""
    for number in history.log.filed(about(1), about(history.head)):
        entry = history.entry(number)
        if (void := entry.find(Voided)) and history.entry(void.entry).find(Noted):
            if voided_by(history, void.entry) == number:
                yield void.entry
        else:
            yield from retracted(history, [entry])


def write_rolls(
    draft: Path, episodes: Iterable["Episode"], delimiter: str, secret: "SecretRolls | None"
) -> None:
    from greffe.projections.exports import spreadsheet

    with draft.open("w", encoding=spreadsheet.ENCODING, newline="") as file:
        spreadsheet.write_rolls(file, episodes, delimiter, secret)


def write_database(
    draft: Path, path: Path, episodes: Iterable["Episode"], asides: "Asides | None"
) -> None:
    from greffe.projections.exports import database

    with troubles_worded(path), closing(database.connect(str(draft))) as db:
        database.fill(db, episodes, asides)


def _install_command() -> str:
    """The extra's one package, since greffe itself may not have come from an index."""
    return f'{sys.executable} -m pip install "typst>=0.15,<0.16"'
