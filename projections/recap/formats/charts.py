"""Charts of each player character's meters through a session, as geometry that any format draws.

`x` runs from 0 at the session's first entry to 1 at its last, and `y` from 0 to 1 at `top`.
"""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.character import CharacterId
from greffe.projections.moments import Moment
from greffe.projections.recap.compose import cast_of
from greffe.projections.recap.games import story_of
from greffe.projections.sessions.episode import Episode
from greffe.projections.wording.cards import Meter
from greffe.projections.wording.sheets import card_of, changed_characters

# The share of a chart's width that a pin needs.
_PIN_WIDTH = 0.08

Point = tuple[float, float]
Timed = list[tuple[float, Moment]]
Readings = list[tuple[float, Meter]]


class Series(Struct, frozen=True):
    """`points` are the corners of a line that steps."""

    key: str
    label: str
    points: list[Point]


class PlacedPin(Struct, frozen=True):
    """A pin in its `row` above the chart, for `count` like events from `entry` on."""

    x: float
    glyph: str
    meaning: str
    entry: int
    row: int = 0
    count: int = 1


class Chart(Struct, frozen=True):
    name: str
    top: int
    series: list[Series]
    marks: list[PlacedPin]
    scenes: list[float]

    @property
    def legend(self) -> dict[str, str]:
        return {mark.glyph: mark.meaning for mark in self.marks}


def charts(episode: Episode) -> list[Chart]:
    live = episode.live
    start = next((n for n, moment in enumerate(live) if moment.entry.find(SessionStarted)), None)
    if start is None or len(played := live[start:]) < 2:
        return []
    timed = [(round(n / (len(played) - 1), 3), moment) for n, moment in enumerate(played)]
    readings, marks = _readings(timed), _marks(timed)
    scenes = [x for x, moment in timed[1:] if moment.entry.find(SceneShown)]
    return [_chart(c.name, readings[c.id], marks[c.id], scenes) for c in cast_of(episode)]


def _readings(timed: Timed) -> dict[CharacterId, Readings]:
    """Each character's meters at the start, and whenever the character changed."""
    readings: dict[CharacterId, Readings] = defaultdict(list)
    last = None
    for x, moment in timed:
        # A note leaves the table as it is, and may show a roll that was amended after it.
        if (table := moment.after) is moment.before:
            continue
        for character in changed_characters(last, table) if last else table.characters.values():
            readings[character.id] += [(x, meter) for meter in card_of(table, character).meters]
        last = table
    return readings


def _marks(timed: Timed) -> dict[CharacterId, list[PlacedPin]]:
    marks = defaultdict(list)
    for x, moment in timed:
        for pin in story_of(moment.game).pins(moment):
            marks[pin.who].append(PlacedPin(x, pin.glyph, pin.meaning, moment.number))
    return marks


def _chart(name: str, readings: Readings, marks: list[PlacedPin], scenes: list[float]) -> Chart:
    top = max([1, *(max(meter.top or 0, meter.value) for _x, meter in readings)])
    series: dict[str, Series] = {}
    for x, meter in readings:
        points = series.setdefault(meter.key, Series(meter.key, meter.label, [])).points
        y = round(meter.value / top, 3)
        if not points or points[-1][1] != y:
            points += [(x, points[-1][1]), (x, y)] if points else [(x, y)]
    for line in series.values():
        line.points.append((1.0, line.points[-1][1]))
    return Chart(name, top, list(series.values()), _apart(marks), scenes)


def _apart(marks: list[PlacedPin]) -> list[PlacedPin]:
    """Each glyph has a row, where pins that would touch become one."""
    rows: dict[str, list[PlacedPin]] = defaultdict(list)
    for mark in marks:
        row = rows[mark.glyph]
        if row and mark.x - row[-1].x < _PIN_WIDTH:
            row[-1] = replace(row[-1], count=row[-1].count + 1)
        else:
            row.append(mark)
    return [replace(mark, row=n) for n, row in enumerate(rows.values()) for mark in row]
