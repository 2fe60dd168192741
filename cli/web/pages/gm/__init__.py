"""The GM's screen. The stream redraws what is public, and the page then asks for the rest."""

from greffe.cli.web.pages.gm import seating
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.replays.actions.links import Keys
from greffe.replays.application.view import View


def parts(view: View, setting: ServerStatus, keys: Keys) -> dict[str, str]:
    return {
        "campaign": str(view.table.campaign),
        "secrets": str(view.screen_entries),
        **seating.parts(view.table, setting, keys),
    }
