"""The route that draws the Sheets tab, with the changes that the GM has not saved yet."""

from msgspec import Struct
from starlette.responses import Response

from greffe.cli.web.forms.draft import Change
from greffe.cli.web.pages.gm import sheets
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.replays.application.roles import GM

routes = Routes()


class Editing(Struct, frozen=True):
    """`changes` are those of the sheet that is `shown`. The `unsaved` sheets have some too."""

    shown: str = ""
    changes: dict[str, Change] = {}
    unsaved: frozenset[str] = frozenset()


@routes.add("POST", "screen/sheets", "gm")
async def tab(visit: Visit) -> Response:
    asked = await visit.body(Editing)
    html = await visit.room.read(
        lambda application: sheets.tab(
            application.view(GM), asked.shown, asked.changes, asked.unsaved
        )
    )
    return json({"html": html})
