"""The roll that an entry made, whatever its game."""

from msgspec.structs import replace

from greffe.domain.campaign.free_dice import SUCCESS, FreeRolled, RollShown
from greffe.domain.dice import notation
from greffe.domain.dice.expressions import DieKind, Expression
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections.moments import Moment
from greffe.projections.text.language import _, plural
from greffe.projections.text.lines import Tone, term
from greffe.projections.wording import games
from greffe.projections.wording.dice import Die, RollView, among


def roll_of(moment: Moment) -> RollView | None:
    """The roll that an entry made, or the secret one that it shows."""
    entry = moment.entry
    if shown := entry.find(RollShown):
        return free_roll(shown.roll, shown.entry)
    if not entry.command.is_roll:
        return None
    if free := entry.find(FreeRolled):
        return replace(free_roll(free, entry.entry), name=moment.name(entry.by) if entry.by else "")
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
    expression = roll.parsed
    dice: list[Die] = []
    for (pool, faces), negative in zip(
        expression.split(roll.dice), _taken_away(expression), strict=True
    ):
        values = pool.values(faces)
        kept = among(values, pool.kept(values))
        for place, face in enumerate(faces):
            which = place // pool.width
            counts = kept[which] and (expression.hits is None or values[which] in expression.hits)
            dice.append(Die(face, counts, entry, len(dice), negative))
    view = RollView(
        kind="free",
        subject=roll.expression,
        label=roll.label,
        dice=tuple(dice),
        sum=_working(expression, roll),
        total=roll.total,
        keys={"expression": roll.expression, "total": roll.total},
    )
    if roll.dd is None:
        return view
    won = roll.outcome == SUCCESS
    return replace(
        view,
        sum=_("{total} against DD {dd}", total=view.sum, dd=roll.dd),
        verdict=_("success") if won else _("failure"),
        tone=Tone.GOOD if won else Tone.BAD,
        target=roll.dd,
        outcome=roll.outcome,
        keys=view.keys | {"dd": roll.dd, "outcome": roll.outcome},
    )


def _adds_faces(expression: Expression) -> bool:
    """Whether the faces, signed and in a row, show how the total is made."""
    special = expression.has(DieKind.FUDGE) or expression.has(DieKind.TENS_AND_UNITS)
    return not special and not {"*", "("} & set(expression.text)


def _taken_away(expression: Expression) -> list[bool]:
    places = range(len(expression.pools))
    if not _adds_faces(expression):
        return [False for _place in places]
    constant = expression.given([0] * len(places))
    return [expression.given([n == place for n in places]) < constant for place in places]


def _working(expression: Expression, roll: FreeRolled) -> str:
    if expression.hits is not None:
        return "→ " + plural("{n} die counts", "{n} dice count", roll.total)
    if _adds_faces(expression):
        constant = expression.given([0] * len(expression.pools))
        return f"{term(constant)} = {roll.total}" if constant else f"= {roll.total}"
    subtotals = (
        expression.subtotal(p, p.values(faces)) for p, faces in expression.split(roll.dice)
    )
    worked = notation.with_pools_as(expression, [f"({n})" if n < 0 else str(n) for n in subtotals])
    if worked.strip("()") == str(roll.total):
        return f"→ {roll.total}"
    return f"→ {worked.replace('*', '×').replace('-', '−')} = {roll.total}"
