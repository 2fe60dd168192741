"""The styles, scripts and fonts. They hold nothing of any campaign, and so need no key."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

import fontpkg  # type: ignore[import-untyped]
from starlette.requests import Request
from starlette.responses import Response

from greffe.cli.web.refusals import not_found
from greffe.domain.games import GAMES, part_of

# Windows takes its media types from a registry, which is often wrong about JavaScript.
_MEDIA_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
}
_TEXT_FONT = "Atkinson Hyperlegible"


async def asset(request: Request) -> Response:
    if (content := _assets().get(name := request.path_params["name"])) is None:
        raise not_found()
    headers = {"etag": f'"{sha256(content).hexdigest()[:16]}"', "cache-control": "no-cache"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[name.rpartition(".")[2]])


@cache
def _assets() -> dict[str, bytes]:
    folders = (files(f"greffe.{room}") / "static" for room in ("cli.web", "projections.wording"))
    found = {name: content for folder in folders for name, content in _files_in(folder)}
    found["fonts/text.ttf"] = fontpkg.path(_TEXT_FONT).read_bytes()
    found["fonts/text-bold.ttf"] = fontpkg.path(_TEXT_FONT, weight=700).read_bytes()
    for game in GAMES:
        found |= _files_in(files(f"greffe.cli.web.{game}") / "static", f"{game}/")
        family, weight = part_of(game, "greffe.cli.web.{game}").TITLE_FONT
        found[f"{game}/title.ttf"] = fontpkg.path(family, weight=weight).read_bytes()
    return {name: file for name, file in found.items() if name.rpartition(".")[2] in _MEDIA_TYPES}


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        else:
            yield f"{prefix}{entry.name}", entry.read_bytes()
