"""The rolls that the GM has called for, and that are still to be made."""

from msgspec import Struct

from greffe.domain.character import CharacterId
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections.reports.odds import Odds
from greffe.projections.text.language import _, decimal, labelled
from greffe.projections.text.lines import Line, dotted
from greffe.projections.wording import games
from greffe.projections.wording.rolls import roll_of


class CallView(Struct, frozen=True):
    """`chances` has the best outcome first. `success` is None for a roll with no target.

    They and `sides`, the dice that are due, hold if no points are spent. There are no chances
    against a number that the reader does not know.
    """

    who: CharacterId
    name: str
    entry: int
    heading: str
    terms: tuple[tuple[str, str], ...]
    chances: tuple[tuple[str, float], ...]
    success: float | None
    sides: tuple[int, ...]

    @property
    def line(self) -> Line:
        chance = self.success is not None and labelled(
            _("chance of success"), f"{decimal(self.success * 100, '.0f')} %"
        )
        return Line(dotted(self.name, self.heading, chance), who=self.who)


def call_view(entry: int, odds: Odds) -> CallView:
    """The call of an entry, from its roll as it would go now. `odds` run from worst to best."""
    supposed, chances = odds.moment, odds.chances.items()
    roll, dice = roll_of(supposed), supposed.entry.find(DiceThrown)
    assert roll and dice, "only a roll is supposed"
    audit = games.audit(supposed.game)
    return CallView(
        who=roll.who[0],
        name=roll.name,
        entry=entry,
        heading=dotted(roll.subject, roll.label),
        terms=tuple(audit.terms(supposed)),
        chances=tuple((_(audit.OUTCOMES[o][0]), float(chance)) for o, chance in chances)[::-1],
        success=odds.success,
        sides=tuple(dice.sides),
    )
