"""The campaigns that the first page can open, and how a file from elsewhere joins them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from greffe.cli.web.site import Site
from greffe.projections.text.lines import shown
from greffe.replays.application.archives import ARCHIVES
from greffe.replays.application.campaigns import campaigns_in
from greffe.replays.application.copies import Kind, copy_into, kind_of
from greffe.replays.application.service import Application, Watch
from greffe.replays.errors import GreffeError


def listed(site: Site, demos: Path) -> dict[str, Path]:
    folders = (site.folder, site.folder / demos)
    found = [*site.elsewhere, *(path for folder in folders for path in campaigns_in(folder))]
    return {name_of(site, path): path for path in found}


def is_movable(site: Site, path: Path) -> bool:
    """Not one that is played in some other folder, nor a demo, which its button must find."""
    return path.parent.resolve() == site.folder.resolve()


def archived(site: Site, file: str) -> str:
    """Where a campaign that was put away is, if it is still there."""
    found = (site.folder / ARCHIVES).glob("*/*") if file else ()
    return next((shown(path.absolute()) for path in found if name_of(site, path) == file), "")


def name_of(site: Site, path: Path) -> str:
    """What a page calls a file. It is only ever looked up among those listed."""
    if not path.is_relative_to(site.folder):
        return shown(path)
    return shown(path.relative_to(site.folder).as_posix())


def last_port(path: Path) -> int | None:
    """What is wrong with the file is said as it is opened."""
    with suppress(GreffeError), Application(path) as application:
        return application.keys().port
    return None


async def take_up(site: Site, path: Path) -> str:
    """Open the file that `app` was started with, and give the page to show.

    If another campaign is open, its table may be playing, and so the page only offers the file.
    """
    async with site.choosing:
        kind = await asyncio.to_thread(kind_of, path)
        if kind is Kind.LOG:
            return _first_page(log=site.received.add(path))
        if kind is Kind.BACKUP:
            path = await copy(site, path, path.name)
        else:
            path = path.resolve()
        if site.room is None:
            await site.open(path)
        if kind is Kind.BACKUP:
            return _first_page(copied=name_of(site, path))
        site.elsewhere.add(path)
        return "" if site.is_serving(path) else _first_page(offered=name_of(site, path))


async def copy(site: Site, source: Path, stem: str) -> Path:
    return await site.workers.read(source, Watch(), partial(copy_into, site.folder, stem))


@contextmanager
def by_its_name(path: Path) -> Iterator[None]:
    """An upload's temporary folder means nothing to whoever sent it."""
    try:
        yield
    except GreffeError as error:
        raise GreffeError(error.code, error.about(path)) from None


def _first_page(**query: str) -> str:
    return f"campaigns?{urlencode(query)}"
