"""Asides: what a view shows beside the public record, when it is handed some."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import asdict

from greffe.domain.table import CharacterId
from greffe.projections.describe.entries import spoken_line
from greffe.projections.episodes.episode import Episode
from greffe.projections.text.language import labelled
from greffe.projections.text.lines import Line, Tone


class AsideKind(StrEnum):
    NOTE = "note"
    WHISPER = "whisper"
    SEALED = "sealed"
    ROLL = "roll"
    ADVERSARY = "adversary"
    NAME = "name"


class Aside(Struct, frozen=True):
    """`after` is the public entry that it follows."""

    kind: AsideKind
    after: int
    label: str
    text: str
    speaker: str = ""
    to: CharacterId | None = None

    @property
    def line(self) -> Line:
        text = labelled(self.label, spoken_line(self.text, self.speaker))
        return Line(text, Tone.SECRET, margin="GM")

    @property
    def keys(self) -> dict[str, object]:
        return asdict(self)


Asides = Callable[[Episode], Sequence[Aside]]


def no_asides(episode: Episode) -> Sequence[Aside]:
    return ()


def by_entry(asides: Iterable[Aside], episode: Episode) -> dict[int, list[Aside]]:
    """Asides under the entry that each follows. One written later follows the last."""
    placed = defaultdict(list)
    for aside in asides:
        placed[min(aside.after, episode.span[-1])].append(aside)
    return placed
