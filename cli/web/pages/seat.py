"""A player's page."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from greffe.cli.web.forms import seat as seats
from greffe.cli.web.forms.answers import called_test
from greffe.cli.web.forms.model import Control, Form
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.table import CharacterId
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.status import whereabouts
from greffe.projections.wording import games
from greffe.projections.wording.sheets import card_of
from greffe.replays.application.view import View

_WHISPERS_SHOWN = 20
_LIBRARY = "seat_parts"


def notebook(view: View) -> str:
    heard = view.notes().pages[-_WHISPERS_SHOWN:]
    return draw("whispers", heard, view.table.current_session, library=_LIBRARY)


def parts(
    view: View, who: CharacterId, calls: Sequence[CallView], status: ServerStatus
) -> dict[str, str]:
    table, called = view.table, ""
    card = card_of(table, table.characters[who])
    forms = _allowed(seats.forms(table, table.characters[who]), status)
    turn = games.sheets(table.game).whose_turn(table)
    if call := next((call for call in calls if call.who == who), None):
        answers = seats.answers(table, called_test(view, who))
        called = redraw("call", call, *_allowed(answers, status), library=_LIBRARY)
    place = whereabouts(replace(table, scene=table.scene_of(who) or table.scene))
    return {
        "where": redraw("where", place, table.in_session, library=_LIBRARY),
        "me": redraw("own_card", card, library=_LIBRARY),
        "turn": redraw("turn", table.characters[turn].name, turn == who, library=_LIBRARY)
        if turn
        else "",
        "call": called,
        "controls": "".join(redraw("form", form, library="forms") for form in forms),
        "sheet": redraw("facts", card.facts),
        "party": "".join(
            redraw("card", card_of(table, one), one.id == turn, True, library=_LIBRARY)
            for one in table.players
        ),
        "recaps": redraw("recaps", table.session, library=_LIBRARY),
    }


def _allowed(forms: Iterable[Form], status: ServerStatus) -> Iterable[Form]:
    if not status.drawn_only:
        return forms
    return [
        replace(form, fields=tuple(f for f in form.fields if f.control is not Control.DICE))
        for form in forms
    ]
