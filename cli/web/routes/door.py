"""The door: a request's key is looked at before anything else, and every reply is guarded."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from greffe.cli.web import refusals
from greffe.cli.web.pages import rendering
from greffe.cli.web.routes import (
    campaigns,
    downloads,
    playing,
    reading,
    recording,
    screen,
    seating,
    typed,
)
from greffe.cli.web.routes.assets import asset
from greffe.cli.web.routes.register import Visit, json
from greffe.cli.web.site import Site
from greffe.projections.text.language import LANGUAGES, speaking
from greffe.replays.errors import GreffeError

_MODULES = (playing, recording, typed, reading, seating, screen, downloads, campaigns)
ROUTES = {(route.method, route.path): route for module in _MODULES for route in module.routes}

_GUARDS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_WORTH_COMPRESSING = 4_000


def application(site: Site, language: str) -> ASGIApp:
    """`language` is for a request that asks for none that greffe speaks.

    It has no stack of middleware, which every message to every screen would have to cross.
    """

    async def answer(request: Request) -> Response:
        key, _slash, name = _parts_of(request)
        if key == "static":
            return asset(request, name)
        with speaking(_language_of(request) or language):
            try:
                response = await _let_in(site, request)
            except GreffeError as error:
                response = _refused(request, error, is_gm=key == site.gm_key)
            except ClientDisconnect:
                response = Response(status_code=400)
        for header, value in _GUARDS.items():
            response.headers.setdefault(header, value)
        return response

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        response: ASGIApp = await answer(Request(scope, receive))
        if len(getattr(response, "body", b"")) >= _WORTH_COMPRESSING:
            response = GZipMiddleware(response, compresslevel=6)
        await response(scope, receive, send)

    return serve


async def _let_in(site: Site, request: Request) -> Response:
    key, slash, path = _parts_of(request)
    _host, port = request.scope["server"]  # From the socket, and so from no header.
    visit = Visit(request, site, key, site.reader(key, port))
    if not slash:
        return Response(status_code=308, headers={"location": f"{key}/"})
    if site.room is None and not path:
        path = "campaigns"
    if (route := ROUTES.get((request.method, path))) is None:
        raise refusals.not_found()
    if visit.role not in route.roles:
        raise refusals.forbidden()
    response: Response = await route.handler(visit)
    return response


def _parts_of(request: Request) -> tuple[str, str, str]:
    """A path's key, the slash after it if it has one, and the rest."""
    return str(request.scope["path"]).removeprefix("/").partition("/")


def _language_of(request: Request) -> str | None:
    accepted = request.headers.get("accept-language", "").split(",")
    wanted = (tag.strip()[:2].lower() for tag in [request.query_params.get("lang", ""), *accepted])
    return next((code for code in wanted if code in LANGUAGES), None)


def _refused(request: Request, error: GreffeError, *, is_gm: bool) -> Response:
    status = refusals.status_of(error)
    message = error.message if is_gm else refusals.for_a_player(error)
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(rendering.page("refused", message=message), status)
    remedies = [
        {"label": action.__struct_config__.tag, "action": action}
        for action in (error.remedies if is_gm else ())
    ]
    told = {"code": error.code, "message": message, "field": error.field, "remedies": remedies}
    return json({"ok": False, "error": told}, status)
