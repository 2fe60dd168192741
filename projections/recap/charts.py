"""Charts of each player character's meters through a session, as geometry that any format draws.

`x` runs from 0 at the session's first entry to 1 at its last, and `y` from 0 to 1 at `top`.
"""

from msgspec import Struct

from greffe.domain.campaign.scenes import SceneStarted
from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.table import AnyCharacter
from greffe.projections import games
from greffe.projections.describe.cards import card_of
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.cards import Meter
from greffe.projections.models.moments import Moment
from greffe.projections.recap.compose import cast_of

Point = tuple[float, float]


class Series(Struct, frozen=True):
    """`points` are the corners of a line that steps."""

    key: str
    label: str
    points: list[Point]


class Mark(Struct, frozen=True):
    x: float
    glyph: str
    meaning: str
    entry: int


class Chart(Struct, frozen=True):
    name: str
    top: int
    series: list[Series]
    marks: list[Mark]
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
    return [_chart(timed, character) for character in cast_of(episode)]


def _chart(timed: list[tuple[float, Moment]], character: AnyCharacter) -> Chart:
    readings: list[tuple[float, Meter]] = []
    last = None
    for x, moment in timed:
        # A note leaves the table as it is, and may show a roll that was amended after it.
        now = moment.after.characters.get(character.id)
        if now and now is not last and moment.after is not moment.before:
            readings += [(x, meter) for meter in card_of(moment.after, now).meters]
            last = now
    top = max([1, *(max(meter.top or 0, meter.value) for _x, meter in readings)])
    series: dict[str, Series] = {}
    for x, meter in readings:
        points = series.setdefault(meter.key, Series(meter.key, meter.label, [])).points
        y = round(meter.value / top, 3)
        if not points or points[-1][1] != y:
            points += [(x, points[-1][1]), (x, y)] if points else [(x, y)]
    for line in series.values():
        line.points.append((1.0, line.points[-1][1]))
    pins = games.story(timed[0][1].game).pins
    marks = [
        Mark(x, pin.glyph, pin.meaning, moment.number)
        for x, moment in timed
        for pin in pins(moment)
        if pin.who == character.id
    ]
    scenes = [x for x, moment in timed[1:] if moment.entry.find(SceneStarted)]
    return Chart(character.name, top, list(series.values()), marks, scenes)
