"""The guide. It holds nothing of any campaign, and so needs no key."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from greffe.cli.web.pages import guide, rendering
from greffe.cli.web.refusals import not_found
from greffe.projections.text.language import spoken


async def _add_slash(request: Request) -> Response:
    return RedirectResponse(request.url.replace(scheme="", netloc="", path="guide/"), 308)


async def _for_gms(request: Request) -> Response:
    return HTMLResponse(rendering.page("guide", page=guide.page("gm", spoken())))


async def _for_players(request: Request) -> Response:
    return HTMLResponse(rendering.page("guide", page=guide.page("players", spoken())))


async def _picture(request: Request) -> Response:
    if (picture := guide.pictures().get(request.path_params["name"])) is None:
        raise not_found()
    return Response(picture, media_type="image/webp")


routes = (
    Route("/guide", _add_slash),
    Route("/guide/", _for_gms),
    Route("/guide/players", _for_players),
    Route("/guide/pictures/{name}", _picture),
)
