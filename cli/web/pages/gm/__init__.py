"""The GM's screen. The stream redraws what is public, and the page then asks for the rest."""

from greffe.cli.web.pages.gm import seating
from greffe.cli.web.pages.setting import Setting
from greffe.replays.actions.links import Keys
from greffe.replays.application.view import View


def parts(view: View, setting: Setting, keys: Keys) -> dict[str, str]:
    return {
        "campaign": str(view.table.campaign),
        "secrets": str(view.screen_entries),
        **seating.parts(view.table, setting, keys),
    }
