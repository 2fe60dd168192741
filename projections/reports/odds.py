"""The chances of a roll, in words."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from greffe.domain.campaign.free_dice import FreeRolled
from greffe.domain.dice.chances import tail
from greffe.projections.moments import Moment
from greffe.projections.text.language import _, decimal, labelled
from greffe.projections.text.lines import Line, Tone, bar
from greffe.projections.wording import games
from greffe.projections.wording.rolls import roll_of

_NEGLIGIBLE = Fraction(1, 20_000)
_MOST_ROWS = 60


def odds_keys(odds: Mapping[str, Fraction]) -> dict[str, object]:
    return {"outcomes": {outcome: float(chance) for outcome, chance in odds.items()}}


def odds_lines(odds: Mapping[str, Fraction], game: str) -> Iterator[Line]:
    shown = {o: p for o, p in odds.items() if len(odds) <= _MOST_ROWS or p >= _NEGLIGIBLE}
    if not shown or len(shown) > _MOST_ROWS * 2:
        yield Line(
            _("There are {count} possible totals. To list them, add --json.", count=len(odds))
        )
        return
    outcomes = games.audit(game).OUTCOMES
    names = {o: _(outcomes[o][0]) if o in outcomes else o for o in shown}
    width, likeliest = max(map(len, names.values())), max(shown.values())
    for outcome, chance in shown.items():
        exact = f"  {chance}" if chance.denominator <= 10**6 else ""
        percent = decimal(float(chance) * 100, "6.2f")
        yield Line(
            f"{names[outcome]:<{width}}  {percent} %  {bar(float(chance / likeliest), 20)}{exact}"
        )


class Odds(Struct, frozen=True):
    """The chance of each outcome of a roll that is only supposed."""

    moment: Moment
    chances: Mapping[str, Fraction]

    @property
    def tail(self) -> float:
        """The chance of the explosions that were not followed to their end."""
        free = self.moment.entry.find(FreeRolled)
        return float(tail(free.parsed)) if free else 0

    @property
    def success(self) -> float | None:
        """None for a roll that has no target."""
        roll = roll_of(self.moment)
        if roll is None or roll.target is None or not self.chances:
            return None
        return self._chance_of(Tone.GOOD, Tone.MIXED)

    @property
    def shares(self) -> list[tuple[Tone, float]]:
        """The chance of a good, a mixed and a bad outcome. A bare total is none of them."""
        return [(tone, self._chance_of(tone)) for tone in (Tone.GOOD, Tone.MIXED, Tone.BAD)]

    def _chance_of(self, *tones: Tone) -> float:
        outcomes = games.audit(self.moment.game).OUTCOMES.items()
        return float(sum(self.chances.get(o, 0) for o, (_name, tone) in outcomes if tone in tones))

    def keys(self) -> dict[str, object]:
        return odds_keys(self.chances) | ({"tail": self.tail} if self.tail else {})

    def lines(self) -> list[Line]:
        """What the roll is made of, without the dice that were never thrown, then its chances."""
        game, roll = self.moment.game, roll_of(self.moment)
        lines = [Line(roll.heading, Tone.HEADING)] if roll else []
        lines += (
            Line(labelled(*term), Tone.QUIET) for term in games.audit(game).terms(self.moment)
        )
        lines += odds_lines(self.chances, game)
        if self.tail:
            text = _(
                "Exact, but for longer explosions, whose chance is {chance}.",
                chance=decimal(self.tail, ".1e"),
            )
            lines.append(Line(text, Tone.QUIET))
        return lines
