"""What the GM takes away: recaps, exports and backups. A request names a kind, never a path."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.responses import Response

from greffe.cli.dispatch.context import Context
from greffe.cli.dispatch.runner import perform
from greffe.cli.grammar.errors import UsageError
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


@routes.add("GET", "download", "gm")
async def download(visit: Visit) -> Response:
    query, session = visit.request.query_params, visit.number("session")
    if (form := query.get("format", "")) not in _FORMATS:
        raise UsageError(
            _(
                "{parameter} takes one of: {choices}.",
                parameter="format",
                choices=", ".join(_FORMATS),
            )
        )
    verb, ending, media_type = _FORMATS[form]
    if for_each := verb == "recap" and "each" in query:
        ending, media_type = ".zip", "application/zip"

    def made(context: Context) -> tuple[str, bytes]:
        with TemporaryDirectory() as folder:
            path = Path(folder) / f"file{ending}"
            written = path.with_suffix("") if for_each else path
            perform(context, _words(verb, form, written, session, query))
            if for_each:
                shutil.make_archive(str(written), "zip", written)
            return _name(context, verb, session, query) + ending, path.read_bytes()

    name, content = await visit.room.read(made)
    is_shown = "preview" in query
    response = (
        recap_page(content.decode())
        if media_type == "text/html"
        else Response(content, media_type=media_type)
    )
    way = "inline" if is_shown else "attachment"
    response.headers["content-disposition"] = f"{way}; filename*=UTF-8''{quote(name, safe='')}"
    return response


def _words(
    verb: str, form: str, path: Path, session: int | None, query: Mapping[str, str]
) -> list[str]:
    if verb == "backup":
        return [verb, "--", str(path)]
    if verb == "sheet":
        return [verb, f"--output={path}"]
    words = [verb, f"--format={form}", f"--output={path}", *["--gm"] * ("gm" in query)]
    if verb == "recap":
        words += [f"--for={query['for']}"] if query.get("for") else []
        words += (f"--{flag}" for flag in ("story", "each") if flag in query)
        words.append("--all" if session is None else str(session))
    return words


def _name(context: Context, verb: str, session: int | None, query: Mapping[str, str]) -> str:
    """It says whom a file is for, lest the GM's own be sent to the players."""
    reader = _("GM") if "gm" in query else query.get("for") if verb == "recap" else None
    reader = _("sheets") if verb == "sheet" else reader
    day = context.world.now().astimezone().date().isoformat() if verb == "backup" else None
    stem = context.application.path.stem.encode(errors="replace").decode()
    return "-".join(str(part) for part in (stem, session, reader, day) if part)
