"""Any roll of any game, in the one shape that results, audits, recaps and exports share."""

from collections.abc import Sequence

from msgspec import Struct

from greffe.domain import notation
from greffe.domain.free_dice import FreeRolled, RollShown
from greffe.domain.ledger import DiceThrown
from greffe.domain.table import CharacterId
from greffe.projections import games
from greffe.projections.lines import Line, Tone, dotted, term
from greffe.projections.moments import Moment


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


def roll_of(moment: Moment) -> RollView | None:
    """The roll that an entry made, or the secret one that it shows."""
    entry = moment.entry
    if shown := entry.find(RollShown):
        return free_roll(shown.roll, shown.entry)
    if not entry.command.is_roll:
        return None
    if free := entry.find(FreeRolled):
        return free_roll(free, entry.entry)
    return games.telling(moment.game).roll(moment)


def source_of(moment: Moment) -> str:
    thrown = moment.entry.find(DiceThrown)
    return thrown.source if thrown else "sealed"


def roll_keys(roll: RollView, source: str) -> dict[str, object]:
    return {
        "kind": roll.kind,
        "dice": [die.face for die in roll.dice],
        "source": source,
        "label": roll.label,
        **roll.keys,
    }


def free_roll(roll: FreeRolled, entry: int) -> RollView:
    expression = notation.parse(roll.expression)
    dice: list[Die] = []
    for pool, faces in expression.split(roll.dice):
        for face, kept in zip(faces, among(faces, pool.kept(faces)), strict=True):
            counts = kept and expression.worth(face) > 0
            dice.append(Die(face, counts, entry, len(dice), pool.sign < 0))
    constant = f"{term(expression.constant)} " if expression.constant else ""
    return RollView(
        kind="free",
        subject=roll.expression,
        label=roll.label,
        dice=tuple(dice),
        sum=f"{constant}{'=' if expression.hits is None else '→'} {roll.total}",
        total=roll.total,
        keys={"expression": roll.expression, "total": roll.total},
    )


def among(faces: Sequence[int], kept: Sequence[int]) -> list[bool]:
    """Which dice are the kept ones. Of equal faces, the first are."""
    left = list(kept)
    flags = []
    for face in faces:
        flags.append(face in left)
        if flags[-1]:
            left.remove(face)
    return flags
