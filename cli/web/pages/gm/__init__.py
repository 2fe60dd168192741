"""The GM's screen. The stream redraws what is public, and the page then asks for the rest."""

from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.gm import seating
from greffe.cli.web.pages.gm.board import draw_board
from greffe.cli.web.pages.kept import Kept
from greffe.cli.web.pages.previously import is_starting_again
from greffe.cli.web.pages.rendering import redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.table import AnyTable
from greffe.projections.wording.entries import scene_title
from greffe.replays.actions.links import Keys
from greffe.replays.application.view import View


def parts(view: View, feed: Feed, setting: ServerStatus, keys: Keys, kept: Kept) -> dict[str, str]:
    return {
        "campaign": str(view.table.campaign),
        "secrets": str(view.screen_entries),
        "opening": str(view.table.session) if is_starting_again(view, feed) else "",
        "where": _where(view.table),
        "board": draw_board(view, kept),
        **seating.parts(view, setting, keys),
    }


def _where(table: AnyTable) -> str:
    session, scene = (table.session, scene_title(table.scene)) if table.in_session else (0, "")
    return redraw("where", table.name, session, scene, library="screen")
