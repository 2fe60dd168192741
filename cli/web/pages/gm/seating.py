"""The seats: their codes, who is connected, and who asks to be."""

from greffe.cli.web.forms.gm import opening
from greffe.cli.web.forms.model import at_once
from greffe.cli.web.pages.rendering import redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.basics.notices import Notice
from greffe.domain.table import AnyTable
from greffe.projections.text.language import _
from greffe.projections.wording.refusals import word
from greffe.replays.actions.links import Keys, Unseat


def parts(table: AnyTable, setting: ServerStatus, keys: Keys) -> dict[str, str]:
    names = {player.id: player.name for player in table.players}
    places = tuple(
        (
            who,
            names[who],
            setting.link(key),
            key in setting.connected,
            opening(table.game, "unseat", who=who),
        )
        for who, key in keys.seats.items()
        if who in names
    )
    waiting = tuple(
        (code, who, names[who], who in keys.taken) for code, who in setting.requests if who in names
    )
    renewal = at_once(_("Renew the table's link"), Unseat())
    restored = word(Notice(setting.restored)) if setting.restored else ""
    connected = sum(key in setting.connected for key in keys.seats.values())
    return {
        "requests": redraw("requests", restored, waiting, library="seating"),
        "seats": redraw(
            "seats", setting.link(keys.table), renewal, places, setting.reach, library="seating"
        ),
        "connected": f"{connected}/{len(places)}",
    }
