"""The scenario's column: the evening's scenes, and the session's start and end."""

from itertools import groupby

from greffe.cli.web.forms import gm
from greffe.cli.web.pages.rendering import draw
from greffe.domain.basics.names import numbered
from greffe.projections.reports.stamps import stamp
from greffe.replays.application.view import View


def scenario(view: View) -> str:
    table = view.table
    tonight = table.session if table.in_session else table.session + 1
    scenes = [scene for scene in view.scenario() if scene.played_in in (0, tonight) or scene.open]
    if not table.in_session:
        return draw("before_play", table, scenes, stamp(table, "session"), library="scenario")
    waiting = groupby(view.secrets.waiting(table), lambda foe: numbered(foe.name)[0])
    hidden = [list(group) for _stem, group in waiting]
    # Once a scene has ended, cutting to its title would open a new one.
    seen = {part: stamp(table, part) for part in ("session", "beside")}
    ending = list(gm.controls(table.game).cautions(table, "session.end", ""))
    return draw(
        "in_play", table, scenes, hidden, view.desk().latest, seen, ending, library="scenario"
    )
