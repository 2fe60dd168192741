"""The Starlette application: every route, and how a refusal is answered."""

from collections.abc import Sequence
from typing import Any, cast

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.errors import ServerErrorMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from greffe.cli.web import refusals, remedies
from greffe.cli.web.pages import rendering
from greffe.cli.web.routes import (
    book,
    campaigns,
    downloads,
    entry,
    guide,
    imports,
    lifetime,
    logs,
    pictures,
    playing,
    previews,
    proposals,
    reading,
    recording,
    screen,
    seating,
    sheets,
    typed,
)
from greffe.cli.web.routes.assets import asset
from greffe.cli.web.routes.middleware import in_the_readers_language, with_security_headers
from greffe.cli.web.routes.register import Visit, json
from greffe.cli.web.site import Site
from greffe.replays.actions.action import AnyAction
from greffe.replays.errors import GreffeError

_MODULES = (
    *(recording, typed, previews, playing, reading, book, entry, pictures),
    *(seating, screen, sheets, downloads, imports, proposals),
    *(campaigns, lifetime, logs),
)
ROUTES = {(route.method, route.name): route for module in _MODULES for route in module.routes}


def application(site: Site, language: str) -> Starlette:
    """`language` is for a request that asks for none that greffe speaks."""
    # Without a key, nobody learns which routes exist.
    handlers: dict[Any, Any] = {404: _no_route, 405: _no_route}
    handlers |= {GreffeError: _refused, ClientDisconnect: _gone}
    app = Starlette(
        routes=[
            Route("/static/{name:path}", asset),
            *guide.routes,
            *ROUTES.values(),
            Route("/{key}", _add_slash),
        ],
        middleware=[
            # It lets an event stream through as it comes.
            Middleware(GZipMiddleware, compresslevel=6),
            Middleware(with_security_headers),
            Middleware(in_the_readers_language, language),
            # Starlette's own is outermost, where the reader's language is not known.
            Middleware(ServerErrorMiddleware, handler=_failed),
        ],
        exception_handlers=handlers,
    )
    app.router.redirect_slashes = False
    app.state.site = site
    return app


async def _add_slash(request: Request) -> Response:
    """The address is relative, since a proxy may serve the links under a path of its own."""
    return RedirectResponse(f"{Visit.of(request).key}/", 308)


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    return Response(status_code=400)


async def _no_route(request: Request, error: Exception) -> Response:
    return await _refused(request, refusals.not_found())


async def _failed(request: Request, error: Exception) -> Response:
    """Uvicorn then prints the traceback, and drops the connection."""
    response = await _refused(request, refusals.fault())
    response.headers["connection"] = "close"
    return response


async def _refused(request: Request, error: GreffeError) -> Response:
    site: Site = request.app.state.site
    is_gm, status = request.path_params.get("key") == site.gm_key, refusals.status_of(error)
    message = error.message if is_gm else refusals.for_a_player(error)
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(rendering.page("refused", message=message), status)
    offered = await _remedies(site, error) if is_gm else []
    told = {"code": error.code, "message": message, "field": error.field, "remedies": offered}
    return json({"ok": False, "error": told}, status)


async def _remedies(site: Site, error: GreffeError) -> list[dict[str, object]]:
    if site.room is None or not (actions := cast(Sequence[AnyAction], error.remedies)):
        return []
    labels = await site.room.read(lambda read: [remedies.label(read, one) for one in actions])
    return [{"label": label, "action": one} for label, one in zip(labels, actions, strict=True)]
