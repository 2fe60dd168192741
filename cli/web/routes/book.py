"""What a reader knows: a seat's notebook and its book, and a person's page for the GM."""

from functools import partial
from urllib.parse import quote

from starlette.responses import HTMLResponse, Response

from greffe.cli.web.pages.rendering import draw
from greffe.cli.web.refusals import not_found
from greffe.cli.web.routes.reading import recap_page
from greffe.cli.web.routes.register import Routes, Visit
from greffe.domain.character import CharacterId
from greffe.projections.recap.formats import html
from greffe.replays.application.roles import GM, Reader
from greffe.replays.application.service import Application

routes = Routes()


@routes.add("GET", "notebook", "seat")
async def notebook(visit: Visit) -> Response:
    return HTMLResponse(await visit.read_at_length(partial(_notebook, visit.reader)))


@routes.add("GET", "book", "seat")
async def book(visit: Visit) -> Response:
    name, document = await visit.read_at_length(partial(_book, visit.reader))
    response = recap_page(document)
    response.headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return response


@routes.add("GET", "screen/person", "gm")
async def person(visit: Visit) -> Response:
    who = visit.request.query_params.get("who", "")
    if page := await visit.read_at_length(partial(_person, who)):
        return HTMLResponse(page)
    raise not_found()


def _notebook(reader: Reader, application: Application) -> str:
    return draw("notebook", application.view(reader).book(), library="book")


def _book(reader: Reader, application: Application) -> tuple[str, str]:
    recap = application.view(reader).recap("all")
    return f"{recap.campaign} - {recap.for_name}.html", html.render(recap)


def _person(who: CharacterId, application: Application) -> str:
    view = application.view(GM)
    if (one := view.book().person(who)) is None:
        return ""
    has_a_sheet = one.is_hidden or any(character.id == who for character in view.table.active)
    return draw("person", one, has_a_sheet, library="book")
