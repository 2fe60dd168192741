"""The roll that an entry made, whatever its game."""

from greffe.domain.campaign.free_dice import FreeRolled, RollShown
from greffe.domain.dice import notation
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections import games
from greffe.projections.models.moments import Moment
from greffe.projections.models.rolls import Die, RollView, among
from greffe.projections.text.lines import term


def roll_of(moment: Moment) -> RollView | None:
    """The roll that an entry made, or the secret one that it shows."""
    entry = moment.entry
    if shown := entry.find(RollShown):
        return free_roll(shown.roll, shown.entry)
    if not entry.command.is_roll:
        return None
    if free := entry.find(FreeRolled):
        return free_roll(free, entry.entry)
    return games.entries(moment.game).roll(moment)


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
