"""Writing what leaves the campaign: recaps, the players' log, the rolls, a database."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from greffe.domain.basics.notices import Notice, Refusal, Why
from greffe.projections.reports.sheets import SheetView
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line
from greffe.replays.application import players_version
from greffe.replays.recording.results import warning_keys, warning_lines
from greffe.replays.storage import files
from greffe.replays.storage.connection import troubles_worded
from greffe.replays.storage.history import History

if TYPE_CHECKING:
    from greffe.projections.recap.model import Recap

Format = Literal["log", "csv", "sqlite"]
RecapFormat = Literal["md", "html", "pdf", "discord"]
_RENDERERS = {"md": "markdown", "html": "html", "pdf": "pdf", "discord": "discord"}


class Exported(Struct, frozen=True):
    format: Format
    file: Path
    entries: int
    fingerprint: str
    private: bool
    warnings: list[Notice] = []

    def keys(self) -> dict[str, object]:
        keys = {"format": self.format, "file": self.file, "entries": self.entries}
        return keys | {"fingerprint": self.fingerprint} | warning_keys(self.warnings)

    def lines(self) -> list[Line]:
        return [wrote(self.file, self.private), *warning_lines(self.warnings)]


def render(recap: "Recap", form: RecapFormat) -> str | bytes:
    renderer = import_module(f"greffe.projections.recap.formats.{_RENDERERS[form]}")
    document: str | bytes = renderer.render(recap)
    return document


def print_warnings(recap: "Recap", form: RecapFormat) -> list[Notice]:
    if form != "pdf":
        return []
    from greffe.projections.recap.formats.pdf import lacks_glyphs

    return [Notice(Why.MISSING_GLYPHS)] * lacks_glyphs(recap)


def render_sheets(sheets: Sequence[SheetView], *, as_pdf: bool) -> tuple[str | bytes, list[Notice]]:
    from greffe.projections.exports import printed_sheets as printing

    if not sheets:
        raise Refusal(Why.NO_CHARACTERS)
    if not as_pdf:
        return printing.as_html(sheets), []
    return printing.as_pdf(sheets), [Notice(Why.MISSING_GLYPHS)] * printing.lacks_glyphs(sheets)


def write_log(history: History, path: Path, progress: Callable[[int], object]) -> Exported:
    with files.replacing(path, history.log.path, private=False) as draft, draft.open("wb") as file:
        for page in players_version.pages(history):
            file.writelines(page)
            progress(len(page))
    warnings = players_version.older_words(history)
    return Exported("log", path, history.head, history.fingerprint(history.head), False, warnings)


def write_rows(
    history: History,
    episodes: Iterable[Episode],
    secrets: Secrets,
    form: Format,
    path: Path,
    delimiter: str,
) -> Exported:
    with files.replacing(path, history.log.path, private=secrets.is_gm) as draft:
        if form == "csv":
            from greffe.projections.exports import spreadsheet

            with draft.open("w", encoding=spreadsheet.ENCODING, newline="") as file:
                spreadsheet.write_rolls(file, episodes, delimiter, secrets)
        else:
            from greffe.projections.exports import database

            with troubles_worded(path), closing(database.connect(str(draft))) as db:
                database.fill(db, episodes, secrets)
    return Exported(form, path, history.head, history.fingerprint(history.head), secrets.is_gm)


def wrote(path: Path, private: bool) -> Line:
    if private:
        return Line(_("Wrote {path}. It holds the GM's secrets.", path=path))
    return Line(_("Wrote {path}.", path=path))
