"""What the GM takes away: recaps, exports and backups. A request names a kind, never a path."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from msgspec import Struct
from starlette.responses import Response

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform
from greffe.cli.web.routes.reading import recap_page
from greffe.cli.web.routes.register import Routes, Visit
from greffe.projections.text.language import _

routes = Routes()

_TEXT, _BINARY = "text/plain; charset=utf-8", "application/octet-stream"
# Each format's verb, its file's ending, and the type under which a browser can show it.
_FORMATS = {
    "html": ("recap", ".html", "text/html"),
    "md": ("recap", ".md", _TEXT),
    "discord": ("recap", ".txt", _TEXT),
    "pdf": ("recap", ".pdf", "application/pdf"),
    "log": ("export", ".jsonl", _TEXT),
    "csv": ("export", ".csv", _TEXT),
    "sqlite": ("export", ".sqlite", _BINARY),
    "sheets": ("sheet", ".html", "text/html"),
    "sheets-pdf": ("sheet", ".pdf", "application/pdf"),
    "backup": ("backup", ".greffe.bak", _BINARY),
}


class Wanted(Struct, frozen=True):
    """`reader` is the character whose whispers a recap is to hold."""

    verb: str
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
        raise UsageError(
            _(
                "{parameter} takes one of: {choices}.",
                parameter="format",
                choices=", ".join(_FORMATS),
            )
        )
    verb, ending, media_type = _FORMATS[form]
    gm, story, each, is_shown = map(visit.flag, ("gm", "story", "each", "preview"))
    for_each, reader = (each, query.get("for", "")) if verb == "recap" else (False, "")
    wanted = Wanted(verb, form, visit.number("session"), reader, gm, story, for_each)
    if for_each:
        ending, media_type = ".zip", "application/zip"

    def made(context: Context) -> tuple[str, bytes]:
        with TemporaryDirectory() as folder:
            path = Path(folder) / f"file{ending}"
            written = path.with_suffix("") if for_each else path
            perform(context, _words(wanted, written))
            if for_each:
                shutil.make_archive(str(written), "zip", written)
            return _name(wanted, context) + ending, path.read_bytes()

    name, content = await visit.room.read(made)
    response = (
        recap_page(content.decode())
        if media_type == "text/html"
        else Response(content, media_type=media_type)
    )
    way = "inline" if is_shown else "attachment"
    response.headers["content-disposition"] = f"{way}; filename*=UTF-8''{quote(name, safe='')}"
    return response


def _words(wanted: Wanted, path: Path) -> list[str]:
    if (verb := wanted.verb) == "backup":
        return [verb, "--", str(path)]
    if verb == "sheet":
        return [verb, f"--output={path}"]
    words = [verb, f"--format={wanted.form}", f"--output={path}", *["--gm"] * wanted.gm]
    if verb == "recap":
        words += [f"--for={wanted.reader}"] if wanted.reader else []
        words += [*["--story"] * wanted.story, *["--each"] * wanted.each]
        words.append("--all" if wanted.session is None else str(wanted.session))
    return words


def _name(wanted: Wanted, context: Context) -> str:
    """It says whom a file is for, lest the GM's own be sent to the players."""
    reader = _("GM") if wanted.gm else wanted.reader
    reader = f"{_('GM')}-{_('all whispers')}" if wanted.each else reader
    reader = _("sheets") if wanted.verb == "sheet" else reader
    day = context.world.now().astimezone().date().isoformat() if wanted.verb == "backup" else None
    stem = context.application.path.stem.encode(errors="replace").decode()
    return "-".join(str(part) for part in (stem, wanted.session, reader, day) if part)
