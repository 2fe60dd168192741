"""The table's display."""

from collections.abc import Sequence

from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.rendering import redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.table import AnyTable
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.status import whereabouts
from greffe.projections.wording import games
from greffe.projections.wording.sheets import card_of
from greffe.replays.actions.links import Keys

_LIBRARY = "display_parts"


def parts(
    table: AnyTable, calls: Sequence[CallView], feed: Feed, status: ServerStatus, keys: Keys
) -> dict[str, str]:
    link, is_local = f"{status.link(keys.table)}join", status.reach == "local"
    return {
        "where": redraw("where", whereabouts(table), table.in_session, library=_LIBRARY),
        "party": _party(table),
        "latest": feed.latest_roll,
        "calls": redraw("called", tuple(calls), library=_LIBRARY) if calls else "",
        "code": redraw("join_code", link, is_local, library=_LIBRARY) if keys.seats else "",
    }


def _party(table: AnyTable) -> str:
    sheets = games.sheets(table.game)
    order, turn = list(sheets.turns(table)), sheets.whose_turn(table)
    staged = [who for scene in table.scenes for who in scene.cast] if table.in_session else []
    everyone = dict.fromkeys([*order, *staged] or [player.id for player in table.players])
    return "".join(
        redraw(
            "card",
            card_of(table, table.characters[who]),
            who == turn,
            who in table.scene.cast or not staged,
            library=_LIBRARY,
        )
        for who in everyone
    )
