"""The panels that the GM's page asks for when it shows them."""

import re
from collections.abc import Callable

from greffe.cli.web.pages.gm import desk, preparation, scenario
from greffe.cli.web.pages.gm.afterwards import afterwards
from greffe.cli.web.pages.rendering import draw
from greffe.replays.application.backups import automatic_backups
from greffe.replays.application.roles import EVERYONE, GM
from greffe.replays.application.service import Application
from greffe.replays.application.view import View


def brief(view: View) -> str:
    return draw("at_the_opening", view.brief(), library="brief")


_OF_THE_SCREEN: dict[str, Callable[[View], str]] = {
    "scenario": scenario.scenario,
    "desk": desk.desk,
    "brief": brief,
    "writing": desk.writing,
    "prep": preparation.preparation,
}
PANELS = (*_OF_THE_SCREEN, "afterwards")

# These can be long, and show no dice.
_DEAF_TO_ROLLS = ("scenario", "prep")
_MOST_ROLLS = 50


def panel(application: Application, name: str, session: int | None) -> str:
    if name in _OF_THE_SCREEN:
        return _OF_THE_SCREEN[name](application.view(GM))
    backups = automatic_backups(application.path.absolute()) if application.is_campaign else None
    return afterwards(application.view(EVERYONE), session, backups)


def news(application: Application, name: str, session: int | None, since: str) -> dict[str, str]:
    """A panel's `edition` and, unless only dice were rolled `since` an earlier one, its `html`."""
    if name not in _DEAF_TO_ROLLS:
        return {"edition": "", "html": panel(application, name, session)}
    view = application.view(GM)
    rest = scenario.what_dice_change(view.table)
    edition = {"edition": f"{view.entries}.{view.screen_entries}.{rest}"}
    if was := re.fullmatch(rf"([0-9]{{1,12}})\.([0-9]{{1,12}})\.{rest}", since):
        head, screen_head = map(int, was.groups())
        later = (view.moment(n).entry for n in range(head + 1, view.entries + 1))
        if (
            0 <= view.entries - head <= _MOST_ROLLS
            and not application.has_secret_news(screen_head)
            and all(entry.command.is_roll for entry in later)
        ):
            return edition
    return edition | {"html": _OF_THE_SCREEN[name](view)}
