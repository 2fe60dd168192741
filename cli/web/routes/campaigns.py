"""The routes by which the GM chooses or creates a campaign, and lets phones in."""

import asyncio
import re
from pathlib import Path, PurePosixPath

from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from greffe.cli.web.pages import rendering
from greffe.cli.web.routes.register import Routes, Visit, json, not_one_of
from greffe.cli.web.routes.typed import DEMO_FOLDER, play_demo
from greffe.cli.web.site import Site
from greffe.domain.basics.limits import check_name
from greffe.domain.basics.texts import tidied
from greffe.domain.games import GAMES, game_named
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.replays.application import campaigns
from greffe.replays.application.campaigns import SUFFIX
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError, refusals_worded

routes = Routes()

_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


class Open(Struct, frozen=True, tag_field="do", tag="open"):
    file: str


class Create(Struct, frozen=True, tag_field="do", tag="create"):
    name: str
    game: str
    pregens: bool = False


class TryDemo(Struct, frozen=True, tag_field="do", tag="demo"):
    game: str


class Choosing(Struct, frozen=True):
    choice: Open | Create | TryDemo


class Switch(Struct, frozen=True):
    lan: bool


@routes.add("GET", "campaigns", "gm")
async def page(visit: Visit) -> Response:
    offered = [(game, games.messages(game).TITLE, bool(game_named(game).pregens)) for game in GAMES]
    files = await asyncio.to_thread(_titled, visit.site.folder)
    room = visit.site.room
    connected = len(room.listeners.keys() - {visit.site.gm_key}) if room else 0
    return HTMLResponse(
        rendering.page(
            "campaigns", files=files, offered=offered, is_open=bool(room), connected=connected
        )
    )


@routes.add("POST", "campaigns", "gm")
async def choose(visit: Visit) -> Response:
    choice = (await visit.body(Choosing)).choice
    async with visit.site.choosing:
        with refusals_worded():
            path = await asyncio.to_thread(_file_for, choice, visit.site)
        await visit.site.open(path)
    return json(visit.site.links())


@routes.add("POST", "network", "gm")
async def network(visit: Visit) -> Response:
    visit.site.switch(lan=(await visit.body(Switch)).lan)
    return json({"lan": visit.site.lan})


def _listed(folder: Path) -> dict[str, Path]:
    found = [*campaigns.campaigns_in(folder), *campaigns.campaigns_in(folder / DEMO_FOLDER)]
    return {
        path.relative_to(folder).as_posix().encode(errors="replace").decode(): path
        for path in found
    }


def _titled(folder: Path) -> list[tuple[str, str, bool]]:
    """Each file, its campaign's title, and whether it is a demo."""
    return [
        (name, _title(path) or PurePosixPath(name).stem, "/" in name)
        for name, path in _listed(folder).items()
    ]


def _title(path: Path) -> str:
    """A file that cannot be read is still listed: opening it says what is wrong."""
    try:
        with refusals_worded(), Application(path) as application:
            return application.table.name
    except GreffeError:
        return ""


def _file_for(choice: Open | Create | TryDemo, site: Site) -> Path:
    if isinstance(choice, Open):
        if (path := _listed(site.folder).get(choice.file)) is None:
            raise GreffeError("no_campaign", _("This campaign is no longer in the folder."))
        return path
    if choice.game not in GAMES:
        raise not_one_of(GAMES, "game")
    if isinstance(choice, TryDemo):
        if not (path := site.folder / DEMO_FOLDER / f"{choice.game}{SUFFIX}").exists():
            play_demo(path.parent, site.world)
        return path
    check_name(name := tidied(choice.name))
    stem = _NOT_IN_A_FILE_NAME.sub("-", name).strip(". ") or choice.game
    path = site.folder / f"{stem}{SUFFIX}"
    campaigns.create(path, name, choice.game, site.world, pregens=choice.pregens)
    return path
