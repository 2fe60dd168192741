"""A recap as its story alone, to be read aloud."""

from msgspec.structs import replace

from greffe.projections.recap.model import Recap, Section, SessionRecap


def story_alone(recap: Recap) -> Recap:
    return replace(recap, stories=list(map(_without_figures, recap.stories)), story_only=True)


def _without_figures(story: SessionRecap) -> SessionRecap:
    sections = list(map(_without_dice, story.sections))
    return replace(story, sections=sections, standing=[], closing=[], seals=[])


def _without_dice(section: Section) -> Section:
    return replace(section, beats=[replace(beat, roll=None) for beat in section.beats])
