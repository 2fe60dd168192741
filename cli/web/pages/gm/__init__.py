"""The GM's screen. The stream redraws what is public, and the page then asks for the rest."""

from functools import partial

from greffe.cli.web.pages.gm import seating
from greffe.cli.web.pages.keeping import Kept
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.replays.actions.links import Keys
from greffe.replays.application.view import View


def parts(view: View, setting: ServerStatus, keys: Keys, kept: Kept) -> dict[str, str]:
    return {
        "campaign": str(view.table.campaign),
        "secrets": str(view.screen_entries),
        **kept(
            ("seating", setting, keys.taken, keys.table, *keys.seats.values()),
            None,
            partial(seating.parts, view.table, setting, keys),
        ),
    }
