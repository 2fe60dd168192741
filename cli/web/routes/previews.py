"""The route that says what an action would do, and records nothing."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from starlette.responses import Response

from greffe.cli.web.live.submissions import action_in
from greffe.cli.web.pages.player import game_seat
from greffe.cli.web.refusals import forbidden
from greffe.cli.web.routes import dialogs
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.replays.application.roles import Seat
from greffe.replays.application.service import Application
from greffe.replays.application.view import View

routes = Routes()


class Draft(Struct, frozen=True):
    """An action that is not sent yet. It may only suppose an entry's dice with other terms."""

    action: dict[str, Any]
    supposes: int | None = None


@routes.add("POST", "preview", "gm", "seat")
async def preview(visit: Visit) -> Response:
    draft = await visit.body(Draft)

    def read(application: Application) -> str:
        if isinstance(seat := visit.reader, Seat):
            return _prospect(application.view(seat), seat, draft)
        action = action_in(application.table.game, draft.action)
        return dialogs.preview(application, action, draft.supposes)

    return json({"html": await visit.room.read(read)})


def _prospect(view: View, seat: Seat, draft: Draft) -> str:
    """Only of a roll that the seat may send, and as it stands before any die is known."""
    table = view.table
    game, roll = game_seat(table.game), action_in(table.game, draft.action)
    if draft.supposes is not None or not isinstance(roll, game.PREVIEWED):
        raise forbidden()
    if not roll.open_to(seat.who, table):
        raise forbidden()
    return game.prospect(view, replace(roll, dice=None))
