"""The recap: one model, already in words, that every format renders."""

from collections.abc import Callable, Iterable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from greffe.projections.book.model import Book
from greffe.projections.pictures import Album, no_pictures
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.projections.wording.cards import Card


class Section(Struct, frozen=True):
    """A scene, or with `listed`, a list that stands beside the story.

    `entries` are those that it tells by its title alone.
    """

    title: str
    beats: list[Beat]
    lead: str = ""
    listed: bool = False
    entries: tuple[int, ...] = ()

    @property
    def blocks(self) -> list[list[Beat]]:
        """Minor rolls that follow each other make one strip. Any other beat is alone."""
        runs = groupby(self.beats, lambda beat: beat.kind is Kind.MINOR)
        return [
            block for is_strip, run in runs for block in ([list(run)] if is_strip else _alone(run))
        ]


class Portrait(Struct, frozen=True):
    card: Card
    tally: list[str]
    picture: str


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
    """One that is the `story_only` has no dice, figures or proofs."""

    campaign: str
    game: str
    for_gm: bool
    stories: list[SessionRecap]
    for_name: str = ""
    story_only: bool = False
    album: Album = no_pictures
    book: Callable[[], Book] | None = None

    @property
    def title(self) -> str:
        alone = len(self.stories) == 1
        return f"{self.campaign} · {self.stories[0].heading}" if alone else self.campaign

    @property
    def game_title(self) -> str:
        return games.messages(self.game).TITLE

    @property
    def notice(self) -> str:
        """Whom it is for, if not for everyone. It shows on every page."""
        if self.for_gm:
            return _("GM ONLY · holds secrets · do not send")
        return _("For {name} only", name=self.for_name) if self.for_name else ""

    def story_alone(self) -> "Recap":
        """To be read aloud."""
        return replace(self, stories=list(map(_without_figures, self.stories)), story_only=True)


def _without_figures(story: SessionRecap) -> SessionRecap:
    sections = list(map(_without_dice, story.sections))
    return replace(story, sections=sections, standing=[], closing=[], seals=[])


def _without_dice(section: Section) -> Section:
    beats = (beat for beat in map(_in_words, section.beats) if beat.kind is not Kind.ROUND)
    return replace(section, beats=[b for b in beats if b.text or b.picture or b.throws])


def _in_words(beat: Beat) -> Beat:
    """A roll keeps what was tried and how it went."""
    throws = tuple(
        replace(throw, roll=replace(throw.roll, dice=()), detail="")
        for throw in beat.throws
        if throw.roll.verdict or throw.roll.label
    )
    return replace(beat, throws=throws, moves=(), fighters=())


def _alone(beats: Iterable[Beat]) -> list[list[Beat]]:
    return [[beat] for beat in beats]
