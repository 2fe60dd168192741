"""What the GM takes away: recaps, exports and backups. A request names a kind, never a path."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast
from urllib.parse import quote

from msgspec import Struct
from starlette.responses import Response

from greffe.cli.errors import UsageError
from greffe.cli.web.routes.reading import recap_page
from greffe.cli.web.routes.register import Routes, Visit, not_one_of
from greffe.projections.text.language import _, spoken
from greffe.replays.application import exports
from greffe.replays.application.player_recaps import write_for_each
from greffe.replays.application.roles import EVERYONE, GM
from greffe.replays.application.service import Application
from greffe.replays.application.view import Which

routes = Routes()

_TEXT, _BINARY = "text/plain; charset=utf-8", "application/octet-stream"
# Each format's kind, its file's ending, and the type under which a browser can show it.
_FORMATS = {
    "html": ("recap", ".html", "text/html"),
    "md": ("recap", ".md", _TEXT),
    "discord": ("recap", ".txt", _TEXT),
    "pdf": ("recap", ".pdf", "application/pdf"),
    "log": ("export", ".jsonl", _TEXT),
    "csv": ("export", ".csv", _TEXT),
    "sqlite": ("export", ".sqlite", _BINARY),
    "sheets": ("sheets", ".html", "text/html"),
    "sheets-pdf": ("sheets", ".pdf", "application/pdf"),
    "backup": ("backup", ".greffe.bak", _BINARY),
}


class Download(Struct, frozen=True):
    """`reader` is the character whose whispers a recap is to hold."""

    kind: str
    form: str
    session: int | None
    reader: str
    gm: bool
    story: bool
    each: bool


@routes.add("GET", "download", "gm")
async def download(visit: Visit) -> Response:
    query = visit.request.query_params
    if (form := query.get("format", "")) not in _FORMATS:
        raise not_one_of(_FORMATS, "format")
    kind, ending, media_type = _FORMATS[form]
    gm, story, each, is_shown = map(visit.flag, ("gm", "story", "each", "preview"))
    for_each, reader = (each, query.get("for", "")) if kind == "recap" else (False, "")
    if gm + for_each + bool(reader) > 1:
        raise UsageError(_("A recap is for the GM, for one character, or for each. Choose one."))
    wanted = Download(kind, form, visit.number("session"), reader, gm, story, for_each)
    if for_each:
        ending, media_type = ".zip", "application/zip"

    def made(application: Application) -> tuple[str, bytes]:
        with TemporaryDirectory() as folder:
            _write(application, wanted, path := Path(folder) / f"file{ending}")
            return _name(wanted, application) + ending, path.read_bytes()

    name, content = await visit.room.read(made)
    response = (
        recap_page(content.decode())
        if media_type == "text/html"
        else Response(content, media_type=media_type)
    )
    if media_type == "application/pdf":
        # Safari applies a page's policy to its own viewer, which then shows only a strip.
        response.headers["content-security-policy"] = "frame-ancestors 'none'"
    way = "inline" if is_shown else "attachment"
    response.headers["content-disposition"] = f"{way}; filename*=UTF-8''{quote(name, safe='')}"
    return response


def _write(application: Application, wanted: Download, path: Path) -> None:
    if wanted.kind == "backup":
        application.back_up(path)
    elif wanted.kind == "sheets":
        view = application.view(EVERYONE)
        document, _warnings = exports.render_sheets(
            view.sheets().sheets, as_pdf=path.suffix == ".pdf"
        )
        view.save(document, path)
    elif wanted.kind == "export":
        view = application.view(GM if wanted.gm else EVERYONE)
        view.export(cast(exports.Format, wanted.form), path, ";" if spoken() == "fr" else ",")
    else:
        _write_recap(application, wanted, path)


def _write_recap(application: Application, wanted: Download, path: Path) -> None:
    which: Which = "all" if wanted.session is None else wanted.session
    form = cast(exports.RecapFormat, wanted.form)
    if wanted.each:
        folder = path.with_suffix("")
        write_for_each(application, which, form, folder, story_only=wanted.story)
        shutil.make_archive(str(folder), "zip", folder)
        return
    view = application.view(GM if wanted.gm else EVERYONE)
    if wanted.reader:
        view = application.view(view.seat(wanted.reader, which))
    view.save(exports.render(view.recap(which, story_only=wanted.story), form), path)


def _name(wanted: Download, application: Application) -> str:
    """It says whom a file is for, lest the GM's own be sent to the players."""
    reader = _("GM") if wanted.gm else wanted.reader
    reader = f"{_('GM')}-{_('all whispers')}" if wanted.each else reader
    reader = _("sheets") if wanted.kind == "sheets" else reader
    today = application.world.now().astimezone().date().isoformat()
    day = today if wanted.kind == "backup" else None
    stem = application.path.stem.encode(errors="replace").decode()
    return "-".join(str(part) for part in (stem, wanted.session, reader, day) if part)
