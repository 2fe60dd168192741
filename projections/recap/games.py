"""What each game gives a recap."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, cast

from greffe.domain.games import part_of
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Pin


class Story(Protocol):
    """`ACCENT`, `INKS` (one for each meter) and `TYPEFACE` are the game's look in print."""

    ACCENT: str
    INKS: Mapping[str, str]
    TYPEFACE: str

    def beats(self, moments: Sequence[Moment]) -> Iterable[Beat]:
        """What a recap tells of the game's own events."""

    def pins(self, moment: Moment) -> Iterable[Pin]:
        """What a chart points out."""

    def tally(self, moments: Sequence[Moment], who: str) -> list[str]:
        """One character's session in figures, from the moments whose events have them as `who`."""

    def threads(self, table: Any, moments: Sequence[Moment]) -> list[str]:
        """What is left open at a table, after a session's moments."""


def story_of(game: str) -> Story:
    return cast(Story, part_of(game, "greffe.projections.{game}.story"))
