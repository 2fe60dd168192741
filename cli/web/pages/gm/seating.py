"""The phones: how they reach the table, who is connected, and who asks to be."""

from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.web.pages.proposals import summary
from greffe.cli.web.pages.rendering import redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.basics.notices import Notice
from greffe.domain.character import CharacterId
from greffe.projections.wording.refusals import word
from greffe.replays.actions.links import Keys
from greffe.replays.application.view import View


class Place(Struct, frozen=True):
    who: CharacterId
    name: str
    key: str
    is_connected: bool
    portrait: str


def parts(view: View, setting: ServerStatus, keys: Keys) -> dict[str, str]:
    table = view.table
    players = {player.id: player for player in table.players}
    names = {who: player.name for who, player in players.items()}
    places = tuple(
        Place(who, names[who], key, key in setting.connected, players[who].sheet.portrait)
        for who, key in keys.seats.items()
        if who in names
    )
    waiting = tuple(
        (code, who, names[who], who in keys.taken) for code, who in setting.requests if who in names
    )
    proposed = tuple(summary(table, one) for one in view.proposals() if one.outcome is None)
    restored = word(Notice(setting.restored)) if setting.restored else ""
    distant = replace(setting, base=setting.tunnel or setting.base)
    return {
        "requests": redraw("requests", restored, waiting, proposed, library="seating"),
        "seats": redraw("seats", setting, distant, keys.table, places, library="seating"),
        "connected": f"{sum(place.is_connected for place in places)}/{len(places)}",
    }
