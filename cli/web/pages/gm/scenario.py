"""The scenario's column: the evening's scenes, and the session's start and end."""

from collections.abc import Sequence

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.model import Task, digest
from greffe.cli.web.pages.gm.scenes import bands, items
from greffe.cli.web.pages.rendering import draw
from greffe.domain.table import AnyTable
from greffe.projections.reports.scenario import PlannedScene
from greffe.projections.reports.stamps import stamp
from greffe.replays.application.view import View


def scenario(view: View) -> str:
    table, plan = view.table, view.plan()
    name = plan.name or table.scenario
    tonight = table.session if table.in_session else table.session + 1
    places = {title: place for place, title in enumerate(plan.titles, 1)}
    scenes = [
        (places.get(scene.title, ""), scene)
        for scene in view.scenario()
        if scene.played_in in (0, tonight) or scene.open
    ]
    if not table.in_session:
        return draw("before_play", table, name, scenes, stamp(table, "session"), library="scenario")
    on = plan.scene(table.scene.title)
    anywhere = [role for role in view.secrets.roles() if not (role.scene or role.is_introduced)]
    held = (items(on.notes if on else ()), bands(on.adversaries if on else ()), bands(anywhere))
    rest = (view.desk().latest, _seen(table), _ending(table))
    return draw(
        "in_play", table, name, scenes, _following(scenes), *held, *rest, library="scenario"
    )


def _following(scenes: Sequence[tuple[object, PlannedScene]]) -> str:
    """The first scene still to play after the furthest one played, or else one that was skipped."""
    reached = max((n for n, (_place, one) in enumerate(scenes) if one.played_in), default=0)
    in_turn = (*scenes[reached:], *scenes[:reached])
    return next((scene.title for _place, scene in in_turn if not scene.played_in), "")


def what_dice_change(table: AnyTable) -> str:
    """A digest of all in the column that a roll may have changed."""
    return digest(_seen(table), [task.title for task in _ending(table)], table.scenes)


def _seen(table: AnyTable) -> dict[str, str]:
    # Once a scene has ended, cutting to its title would open a new one.
    return {part: stamp(table, part) for part in ("session", "beside")}


def _ending(table: AnyTable) -> list[Task]:
    return list(gm.controls(table.game).cautions(table, "session.end", ""))
