"""A story's scenes. A beat belongs to the one that its character is in, whichever is current."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.cuts import SceneCut
from greffe.domain.campaign.scenes import SceneStarted
from greffe.domain.campaign.sessions import SessionEnded
from greffe.domain.character import CharacterId
from greffe.domain.log.places import Place
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, Move
from greffe.projections.recap.model import Section
from greffe.projections.recap.shared_beats import place_of
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, listing
from greffe.projections.wording.entries import scene_title

# A scene goes by its `entry`. These stand for the time outside the session.
_BEFORE, _AFTER = -1, -2


def openings(episode: Episode) -> dict[int, Moment]:
    """For each scene, the moment at which this session first shows it."""
    found: dict[int, Moment] = {}
    for moment in _played(episode):
        if moment.after.in_session:
            for scene in moment.after.scenes:
                found.setdefault(scene.entry, moment)
    return found


def scenes(episode: Episode, told: Iterable[Beat]) -> list[Section]:
    """`told` is in the story's order. A scene that play cuts back to gets a new section."""
    homes, parts = _Homes(episode), _parts(episode)
    outside: dict[int, list[Beat]] = {_BEFORE: [], _AFTER: []}
    of_scene = defaultdict(list)
    for part in parts:
        of_scene[part.scene].append(part)
    for beat in told:
        if own := of_scene.get(home := homes.of(beat)):
            begun = bisect_right(own, place_of(episode, beat), key=lambda part: part.place)
            _add(own[max(begun - 1, 0)].beats, beat)
        else:
            _add(outside.get(home, outside[_AFTER]), beat)
    sections = []
    kept = (part for part in parts if part.beats or part is of_scene[part.scene][0])
    for scene, run in groupby(kept, lambda part: part.scene):
        together = list(run)
        beats = [beat for part in together for beat in part.beats]
        sections.append(_section(scene, together[0].opening, beats))
    # An untitled opening in which nothing happened was only the wait for the first scene.
    if len(sections) > 1 and not sections[0].beats and sections[0].title == _("Opening"):
        waited, first, *others = sections
        sections = [replace(first, entries=(*first.entries, *waited.entries)), *others]
    before = [Section(_("Before the session"), outside[_BEFORE])] if outside[_BEFORE] else []
    after = [Section(_("After the session"), outside[_AFTER])] if outside[_AFTER] else []
    return [*before, *sections, *after]


class _Part(Struct, frozen=True):
    """A scene, from when it opened or from when play cut back to it."""

    scene: int
    place: Place
    opening: Moment
    beats: list[Beat] = []


def _parts(episode: Episode) -> list[_Part]:
    cuts = ((moment, moment.entry.find(SceneCut)) for moment in episode.live)
    returns = ((moment.after.scene.entry, moment) for moment, cut in cuts if cut and not cut.is_new)
    starts = (*openings(episode).items(), *returns)
    parts = (_Part(scene, episode.places.of(moment.number), moment) for scene, moment in starts)
    return sorted(parts, key=lambda part: part.place)


class _Homes:
    """Finds each beat's scene, when asked in the story's order."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._played = _played(episode)
        self._places = [episode.places.of(moment.number) for moment in self._played]
        self._latest: dict[int, int] = {}

    def of(self, beat: Beat) -> int:
        place = place_of(self._episode, beat)
        if not (reached := bisect_right(self._places, place)):
            return _BEFORE
        moment = self._played[reached - 1]
        closes = moment.entry.find(SceneStarted) or moment.entry.find(SessionEnded)
        if place != self._places[reached - 1]:
            # It was written after that entry, and goes where the entry was told.
            if beat.kind is not Kind.SECRET and moment.number in self._latest:
                return self._latest[moment.number]
            return self._scene(beat.who if beat.kind is Kind.SECRET else (), moment.after)
        if closes and moment.before.in_session:
            return self._scene(beat.who, moment.before)
        self._latest[moment.number] = scene = self._scene(beat.who, moment.after, moment.before)
        return scene

    def _scene(self, group: Sequence[CharacterId], *tables: AnyTable) -> int:
        table = tables[0]
        if not table.in_session:
            return _AFTER if table.session == self._episode.session else _BEFORE
        found = (one.scene_of(who) for who in group for one in tables)
        return next(filter(None, found), table.scene).entry


def _played(episode: Episode) -> list[Moment]:
    """Without the notes that were put in afterwards, whose tables are those of a later time."""
    return [moment for moment in episode.live if not moment.entry.command.follows]


def _add(beats: list[Beat], beat: Beat) -> None:
    """Gauges that move one after another for one reason are shown together."""
    last = beats[-1] if beats else None
    if last and last.kind is beat.kind is Kind.MOVE and _reason(last) == _reason(beat):
        beats[-1] = replace(
            last, moves=_net(last.moves + beat.moves), also=last.also + beat.entries
        )
    else:
        beats.append(beat)


def _net(moves: Iterable[Move]) -> tuple[Move, ...]:
    net: dict[tuple[str, str], Move] = {}
    for move in moves:
        gauge = move.name, move.meter.key
        net[gauge] = replace(move, was=net.get(gauge, move).was)
    return tuple(net.values())


def _reason(beat: Beat) -> object:
    return beat.label, beat.text, beat.remarks


def _section(entry: int, opening: Moment, beats: list[Beat]) -> Section:
    scene = next(scene for scene in opening.after.scenes if scene.entry == entry)
    names = listing(map(opening.name, scene.cast))
    if not names:
        lead = ""
    elif any(other.cast for other in opening.after.scenes if other.place < scene.place):
        lead = _("Meanwhile, with {names}.", names=names)
    else:
        lead = _("With {names}.", names=names)
    return Section(scene_title(scene), beats, lead, entries=(opening.number,))
