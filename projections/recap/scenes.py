"""A story's scenes. A beat belongs to the one that its character is in, whichever is current."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from greffe.domain.campaign.scenes import SceneStarted
from greffe.domain.campaign.sessions import SessionEnded
from greffe.domain.table import AnyTable, CharacterId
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
    """`told` is in the story's order. A scene that play cut back to is told in one piece."""
    opened, homes = openings(episode), _Homes(episode)
    beats: dict[int, list[Beat]] = {scene: [] for scene in (_BEFORE, *opened, _AFTER)}
    for beat in told:
        _add(beats.get(homes.of(beat), beats[_AFTER]), beat)
    sections = [_section(scene, moment, beats[scene]) for scene, moment in opened.items()]
    # An untitled opening in which nothing happened was only the wait for the first scene.
    if len(sections) > 1 and not sections[0].beats and sections[0].title == _("Opening"):
        waited, first, *others = sections
        sections = [replace(first, entries=(*first.entries, *waited.entries)), *others]
    before = [Section(_("Before the session"), beats[_BEFORE])] if beats[_BEFORE] else []
    after = [Section(_("After the session"), beats[_AFTER])] if beats[_AFTER] else []
    return [*before, *sections, *after]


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
