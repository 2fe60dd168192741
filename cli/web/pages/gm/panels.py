"""The panels that the GM's page asks for when it shows them."""

import re
from collections.abc import Callable

from greffe.cli.web.pages.gm import desk, preparation, scenario
from greffe.cli.web.pages.rendering import draw
from greffe.projections.wording.refusals import word
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.application.view import View


def afterwards(view: View) -> str:
    sessions, warnings = view.sessions().rows[::-1], list(map(word, view.older_words()))
    return draw("afterwards", sessions, view.table.players, warnings, library="panels")


PANELS: dict[str, Callable[[View], str]] = {
    "scenario": scenario.scenario,
    "desk": desk.desk,
    "writing": desk.writing,
    "prep": preparation.preparation,
    "afterwards": afterwards,
}

# These can be long, and show no dice.
_DEAF_TO_ROLLS = ("scenario", "prep")
_MOST_ROLLS = 50


def news(application: Application, name: str, since: str) -> dict[str, str]:
    """A panel's `edition` and, unless only dice were rolled `since` an earlier one, its `html`."""
    view = application.view(GM)
    if name not in _DEAF_TO_ROLLS:
        return {"edition": "", "html": PANELS[name](view)}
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
    return edition | {"html": PANELS[name](view)}
