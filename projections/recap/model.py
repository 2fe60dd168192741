"""The recap: one model, already in words, that every format renders."""

from msgspec import Struct

from greffe.projections.recap.beats import Beat
from greffe.projections.sessions.episode import Episode
from greffe.projections.wording.cards import Card


class Section(Struct, frozen=True):
    """A scene, or with `listed`, a list that stands beside the story."""

    title: str
    beats: list[Beat]
    lead: str = ""
    listed: bool = False


class Portrait(Struct, frozen=True):
    card: Card
    tally: list[str]


class SessionRecap(Struct, frozen=True):
    """One session. `seals` holds the anchor and the fingerprint, each with its label."""

    episode: Episode
    heading: str
    byline: str
    sections: list[Section]
    standing_title: str
    standing: list[Portrait]
    closing: list[Section]
    seals: list[tuple[str, str]]


class Recap(Struct, frozen=True):
    """`notice` says whom a recap is for, if not for everyone. It shows on every page.

    One that is the `story_only` has no dice, figures or proofs.
    """

    campaign: str
    game: str
    game_title: str
    notice: str
    for_gm: bool
    stories: list[SessionRecap]
    for_name: str = ""
    story_only: bool = False

    @property
    def title(self) -> str:
        alone = len(self.stories) == 1
        return f"{self.campaign} · {self.stories[0].heading}" if alone else self.campaign
