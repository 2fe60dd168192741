"""The panels that the GM's page asks for when it shows them."""

from collections.abc import Callable

from greffe.cli.web.pages.gm import desk, preparation, scenario
from greffe.cli.web.pages.rendering import draw
from greffe.projections.wording.refusals import word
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
