"""Any roll of any game, in the one shape that results, audits, recaps and exports share."""

from collections.abc import Sequence

from msgspec import Struct

from greffe.domain.character import CharacterId
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, dotted


class Die(Struct, frozen=True):
    """The face that entry `entry` threw in position `place`, from 0."""

    face: int
    counts: bool
    entry: int
    place: int
    negative: bool = False

    def __str__(self) -> str:
        return "−" * self.negative + (f"[{self.face}]" if self.counts else f"({self.face})")


class RollView(Struct, frozen=True, kw_only=True):
    """`who` holds the roller or, where each die has its own, all of them. `keys` is the JSON."""

    kind: str
    who: tuple[CharacterId, ...] = ()
    name: str = ""
    subject: str
    label: str = ""
    opponent: CharacterId | None = None
    dice: tuple[Die, ...]
    sum: str = ""
    verdict: str = ""
    tone: Tone = Tone.PLAIN
    total: int | None = None
    target: int | None = None
    outcome: str | None = None
    keys: dict[str, object] = {}

    @property
    def heading(self) -> str:
        return dotted(self.name, self.subject, self.label)

    @property
    def arithmetic(self) -> str:
        return " ".join([*map(str, self.dice), self.sum]).rstrip()

    @property
    def line(self) -> Line:
        return Line(f"{self.heading}   {self.arithmetic}", self.tone, self.verdict)


def among(faces: Sequence[int], kept: Sequence[int]) -> list[bool]:
    """Which dice are the kept ones. Of equal faces, the first are."""
    return [faces[:place].count(face) < kept.count(face) for place, face in enumerate(faces)]


def how_near(need: int, made: int, figures: str = "") -> str:
    """`figures` says both numbers, for a game that counts something other than a total."""
    figures = figures or _("It needed {need}, and made {made}", need=need, made=made)
    if made < need:
        return _("{figures}: {gap} short.", figures=figures, gap=need - made)
    if made > need:
        return _("{figures}: {gap} to spare.", figures=figures, gap=made - need)
    return _("{figures}: just enough.", figures=figures)
