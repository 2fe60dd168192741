"""A session's scenes and turning points, for whatever recalls it or asks for words about it."""

from msgspec import Struct

from greffe.domain.campaign.scenes import SceneShown
from greffe.projections.recap.shared_beats import story_beats
from greffe.projections.sessions.episode import Episode
from greffe.projections.wording.entries import scene_title


class Landmark(Struct, frozen=True):
    """A note written `after` its entry is told there. `text` is a title, or a true sentence."""

    entry: int
    text: str
    is_turn: bool


def landmarks(episode: Episode) -> list[Landmark]:
    """In the order of the story."""
    opened = {m.after.scene.entry: m.after.scene for m in episode.live if m.entry.find(SceneShown)}
    scenes = (Landmark(entry, scene_title(scene), False) for entry, scene in opened.items())
    turns = (Landmark(b.entry, b.text, True) for b in story_beats(episode) if b.key)
    return sorted((*scenes, *turns), key=lambda landmark: landmark.entry)
