"""The parts of the GM's page."""

from greffe.cli.forms.model import Form, fixed
from greffe.cli.web.pages.drawing import redraw
from greffe.cli.web.pages.setting import Setting
from greffe.domain.table import CharacterId
from greffe.projections.text.language import _
from greffe.replays.application.links import Keys
from greffe.replays.application.view import View


def parts(view: View, setting: Setting, keys: Keys) -> dict[str, str]:
    names = {player.id: player.name for player in view.table.players}
    places = tuple(
        (who, names[who], setting.link(key), key in setting.connected, _unseat(who, names[who]))
        for who, key in keys.seats.items()
        if who in names
    )
    waiting = tuple((code, who, names[who]) for code, who in setting.requests if who in names)
    return {
        "requests": redraw("requests", waiting, library="seating"),
        "seats": redraw(
            "seats", setting.link(keys.table), places, setting.reach, library="seating"
        ),
    }


def _unseat(who: CharacterId, name: str) -> Form:
    note = _("Its link stops working at once, and the seat gets a new one.")
    return Form(f"unseat-{who}", "unseat", _("Unseat"), (fixed(name),), _("Change the link"), note)
