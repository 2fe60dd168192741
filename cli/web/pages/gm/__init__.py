"""The GM's screen. The stream redraws what is public, and the page then asks for the rest."""

from greffe.cli.web.pages.gm import seating
from greffe.cli.web.pages.gm.board import draw_board
from greffe.cli.web.pages.rendering import redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.projections.reports.status import whereabouts
from greffe.replays.actions.links import Keys
from greffe.replays.application.view import View


def parts(view: View, setting: ServerStatus, keys: Keys) -> dict[str, str]:
    return {
        "campaign": str(view.table.campaign),
        "secrets": str(view.screen_entries),
        "where": redraw("where", whereabouts(view.table), view.table.name, library="display_parts"),
        "board": draw_board(view),
        **seating.parts(view.table, setting, keys),
    }
