"""The first page's routes: choosing, creating, copying or putting away. And letting phones in."""

import asyncio
import os
from pathlib import Path

from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from greffe.cli.web import campaign_files, limits
from greffe.cli.web.pages import rendering
from greffe.cli.web.pages.campaign_cards import campaign_cards
from greffe.cli.web.received import file_name
from greffe.cli.web.routes.register import Routes, Visit, json, not_one_of
from greffe.cli.web.routes.typed import DEMO_FOLDER, play_demo
from greffe.cli.web.site import Site
from greffe.domain.basics.limits import check_name
from greffe.domain.basics.texts import tidied
from greffe.domain.games import GAMES, game_named
from greffe.projections.text.language import _
from greffe.projections.text.lines import shown
from greffe.projections.wording import games
from greffe.replays.application import campaigns
from greffe.replays.application.archives import put_away
from greffe.replays.application.backups import automatic_backups
from greffe.replays.application.campaigns import SUFFIX
from greffe.replays.application.copies import Kind, kind_of
from greffe.replays.errors import GreffeError, refusals_worded, using

routes = Routes()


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


class Upload(Struct, frozen=True, tag_field="from", tag="upload"):
    key: str


class AutomaticBackup(Struct, frozen=True, tag_field="from", tag="backup"):
    file: str
    backup: str


class Copying(Struct, frozen=True):
    source: Upload | AutomaticBackup


class Archiving(Struct, frozen=True):
    file: str


class Switch(Struct, frozen=True):
    lan: bool


@routes.add("GET", "campaigns", "gm")
async def page(visit: Visit) -> Response:
    """`copied`, `offered` and `archived` name a campaign to tell of, and `log` one to check."""
    site, query = visit.site, visit.request.query_params
    cards = await asyncio.to_thread(
        lambda: campaign_cards(campaign_files.listed(site, DEMO_FOLDER))
    )
    by_file, log = {card.file: card for card in cards}, query.get("log", "")
    return HTMLResponse(
        rendering.page(
            "campaigns",
            cards=cards,
            titles={game: games.messages(game).TITLE for game in GAMES},
            with_pregens=[game for game in GAMES if game_named(game).pregens],
            demo_folder=f"{DEMO_FOLDER}/",
            folder=shown(site.folder.absolute()),
            movable=[card.file for card in cards if campaign_files.is_movable(site, card.path)],
            is_open=bool(site.room),
            current=next((card for card in cards if site.is_serving(card.path)), None),
            connected=site.connected,
            copied=by_file.get(query.get("copied", "")),
            offered=by_file.get(query.get("offered", "")),
            archived=await asyncio.to_thread(
                campaign_files.archived, site, query.get("archived", "")
            ),
            log=log if site.received.get(log) else "",
            most_bytes=limits.CAMPAIGN_BYTES,
            too_large=_too_large().message,
        )
    )


@routes.add("POST", "campaigns", "gm")
async def choose(visit: Visit) -> Response:
    choice, site = (await visit.body(Choosing)).choice, visit.site
    async with site.choosing:
        with refusals_worded():
            path = await asyncio.to_thread(_file_for, choice, site)
        if not site.is_serving(path) or (site.room and site.room.trouble):
            await site.open(path)
    return json(site.links())


@routes.add("POST", "campaigns/files", "gm")
async def receive(visit: Visit) -> Response:
    """The body is a campaign, a backup or a players' log."""
    if int(visit.request.headers.get("content-length", 0)) > limits.CAMPAIGN_BYTES:
        raise _too_large()
    received = visit.site.received
    with (
        received.arriving(visit.request.query_params.get("name", "")) as key,
        campaign_files.by_its_name(path := received.path(key)),
    ):
        with using(path), path.open("wb") as file:
            async for chunk in visit.request.stream():
                if file.tell() + len(chunk) > limits.CAMPAIGN_BYTES:
                    raise _too_large()
                await asyncio.to_thread(file.write, chunk)
        return json({"key": key, "kind": await asyncio.to_thread(kind_of, path)})


@routes.add("POST", "campaigns/copies", "gm")
async def copy(visit: Visit) -> Response:
    source, site = (await visit.body(Copying)).source, visit.site
    async with site.choosing:
        if isinstance(source, Upload):
            with campaign_files.by_its_name(upload := site.received.path(source.key)):
                path = await campaign_files.copy(site, upload, upload.name)
            site.received.forget(source.key)
        else:
            path = await campaign_files.copy(site, *await asyncio.to_thread(_backup, source, site))
    return json({"file": campaign_files.name_of(site, path)})


@routes.add("POST", "campaigns/archives", "gm")
async def archive(visit: Visit) -> Response:
    file, site = (await visit.body(Archiving)).file, visit.site
    async with site.choosing:
        moved = await asyncio.to_thread(_put_away, file, site)
    return json({"file": campaign_files.name_of(site, moved)})


@routes.add("POST", "network", "gm")
async def network(visit: Visit) -> Response:
    visit.site.switch(lan=(await visit.body(Switch)).lan)
    return json({"lan": visit.site.lan})


def _too_large() -> GreffeError:
    message = _(
        "This page takes a file of 2 GB at most. Put a larger campaign in the folder yourself."
    )
    return GreffeError("too_large", message)


def _listed(site: Site, file: str) -> Path:
    if (path := campaign_files.listed(site, DEMO_FOLDER).get(file)) is None:
        raise GreffeError("no_campaign", _("This campaign is no longer in the folder."))
    return path


def _put_away(file: str, site: Site) -> Path:
    if not campaign_files.is_movable(site, path := _listed(site, file)):
        raise GreffeError("no_campaign", _("This campaign is no longer in the folder."))
    if site.is_serving(path):
        message = _("This campaign is open. Open another one first, then put this one away.")
        raise GreffeError("campaign_open", message)
    with campaign_files.by_its_name(path):
        return put_away(path, site.folder)


def _backup(wanted: AutomaticBackup, site: Site) -> tuple[Path, str]:
    """Its file, and a name for its copy."""
    campaign = _listed(site, wanted.file)
    for backup in automatic_backups(campaign):
        if shown(Path(backup.path.name)) == wanted.backup:
            return backup.path, f"{campaign.stem} ({backup.at.date()})"
    raise GreffeError("no_campaign", _("This backup is no longer there. Load this page again."))


def _file_for(choice: Open | Create | TryDemo, site: Site) -> Path:
    if isinstance(choice, Open):
        if kind_of(path := _listed(site, choice.file)) is Kind.LOG:
            message = _("{path} is a players' log, and not a campaign.", path=path.name)
            raise GreffeError("players_log", message)
        return path
    if choice.game not in GAMES:
        raise not_one_of(GAMES, "game")
    if isinstance(choice, TryDemo):
        if not (path := site.folder / DEMO_FOLDER / f"{choice.game}{SUFFIX}").exists():
            play_demo(path.parent, site.world)
        return path
    check_name(name := tidied(choice.name))
    stem = file_name(name) or choice.game
    path = site.folder / f"{stem}{SUFFIX}"
    if os.path.lexists(path):
        message = _("A campaign already has this name. Open it above, or choose another name.")
        raise GreffeError("file_exists", message)
    campaigns.create(path, name, choice.game, site.world, pregens=choice.pregens)
    return path
