"""A story's scenes: which beats each holds, and how one leads to the next."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from greffe.domain.campaign.cuts import SceneCut
from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.campaign.sessions import SessionEnded, SessionStarted
from greffe.domain.log.places import Place
from greffe.domain.table import Scene
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.model import Section
from greffe.projections.recap.runs import company
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, listing, quoted
from greffe.projections.wording.entries import scene_title


class _Stretch(Struct, frozen=True):
    """The beats from one change of scene to the next."""

    opening: Moment
    beats: list[Beat]


def scenes(
    episode: Episode, told: Sequence[Beat], place_of: Callable[[Beat], Place]
) -> list[Section]:
    """A beat belongs to the scene that was running; a new scene's entry closes the one before."""
    before: list[Beat] = []
    during = [_Stretch(moment, []) for moment in episode.live if _opens(moment)]
    starts = [episode.places.of(stretch.opening.number) for stretch in during]
    begun = 0
    for beat in told:
        while begun < len(starts) and _is_past(place_of(beat), starts[begun], first=begun == 0):
            begun += 1
        (during[begun - 1].beats if begun else before).append(beat)
    after = during.pop().beats if during and during[-1].opening.entry.find(SessionEnded) else []
    return [
        Section(_("Before the session"), before),
        *_sections(during),
        Section(_("After the session"), after),
    ]


def _opens(moment: Moment) -> bool:
    return any(
        isinstance(e, SessionStarted | SceneShown | SessionEnded) for e in moment.entry.events
    )


def _is_past(beat: Place, start: Place, *, first: bool) -> bool:
    return beat > start or (beat == start and first)


def _sections(stretches: Sequence[_Stretch]) -> list[Section]:
    """A scene in which nothing is told gets no heading: its neighbour names it in passing."""
    sections: list[Section] = []
    passed: list[Moment] = []
    told: list[Scene] = []
    for stretch in stretches:
        opening, scene = stretch.opening, stretch.opening.after.scene
        if not stretch.beats:
            if scene.title and not _returns(opening):
                passed.append(opening)
            continue
        if told and _returns(opening) and told[-1].entry == scene.entry:
            sections[-1].beats.extend(stretch.beats)
        else:
            lead = " ".join(_lead(opening, told, passed))
            sections.append(Section(scene_title(scene), stretch.beats, lead))
            told.append(scene)
        passed = []
    if passed:
        text = _("The story moves on to {scenes}.", scenes=_titles(passed))
        if not sections:
            sections.append(Section(_("Opening"), []))
        sections[-1].beats.append(Beat(Kind.EVENT, passed[-1].number, text))
    return sections


def _returns(opening: Moment) -> bool:
    cut = opening.entry.find(SceneCut)
    return cut is not None and not cut.is_new


def _lead(opening: Moment, told: Sequence[Scene], passed: Sequence[Moment]) -> Iterator[str]:
    """It goes by what the reader was `told`, and names the cast only if that has changed."""
    scene, last = opening.after.scene, told[-1] if told else None
    still_open = {other.entry for other in opening.after.scenes}
    if over := [other for other in passed if other.after.scene.entry not in still_open]:
        yield _("After {scenes}.", scenes=_titles(over))
    if not (names := company(map(opening.name, scene.cast))):
        return
    if any(other.entry == scene.entry for other in told) and _returns(opening):
        yield _("Back to {names}.", names=names)
    elif last and last.entry in still_open - {scene.entry}:
        yield _("Meanwhile, with {names}.", names=names)
    elif opening.after.beside or (
        scene.title and not (last and last.title and last.cast == scene.cast)
    ):
        yield _("With {names}.", names=names)


def _titles(openings: Sequence[Moment]) -> str:
    return listing(quoted(opening.after.scene.title) for opening in openings)
