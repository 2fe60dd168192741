"""Whether dice look fair: a tally of their faces, and Pearson's chi-square test of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import erfc, exp, lgamma, log, sqrt

from msgspec import Struct

from greffe.domain.character import CharacterId
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import N_, _, decimal, plural
from greffe.projections.text.lines import Line, Tone, bar, dotted

# Under five throws expected of each face, the chi-square approximation does not hold.
_LEAST_EXPECTED = 5
_SUSPECT, _ODD = 0.001, 0.05
_MOST_BARS = 20
_SOURCES = {"drawn": N_("drawn by greffe"), "declared": N_("physical")}


class Tally(Struct, frozen=True):
    """`voided` counts those of the throws whose roll no longer stands."""

    source: str
    sides: int
    seen: Counter[int]
    voided: int = 0

    @property
    def throws(self) -> int:
        return self.seen.total()

    @property
    def enough(self) -> bool:
        return self.throws >= _LEAST_EXPECTED * self.sides

    @property
    def chi_square(self) -> float:
        squares = sum(count * count for count in self.seen.values())
        return (self.sides * squares - self.throws**2) / self.throws

    @property
    def p_value(self) -> float:
        return chi_square_tail(self.chi_square, self.sides - 1)

    def keys(self) -> dict[str, object]:
        return {
            "source": self.source,
            "sides": self.sides,
            "throws": self.throws,
            "voided": self.voided,
            "counts": dict(sorted(self.seen.items())),
            "enough": self.enough,
            "chi_square": self.chi_square,
            "p_value": self.p_value,
        }

    def lines(self) -> Iterator[Line]:
        throws = plural("{n} throw", "{n} throws", self.throws)
        voided = self.voided and _("{n} from voided rolls", n=self.voided)
        yield Line(dotted(f"D{self.sides}", _(_SOURCES[self.source]), throws, voided), Tone.HEADING)
        if self.sides <= _MOST_BARS:
            most = max(self.seen.values())
            for face in range(1, self.sides + 1):
                yield Line(f"{bar(self.seen[face] / most)} {self.seen[face]}", margin=str(face))
        yield self._finding()

    def _finding(self) -> Line:
        if not self.enough:
            least = _LEAST_EXPECTED * self.sides
            return Line(
                _("Too few throws to tell: it takes {least} at least.", least=least), Tone.MIXED
            )
        p = self.p_value
        if p < _SUSPECT:
            finding, tone = (
                _("A fair die is this uneven less than once in 1,000 tallies."),
                Tone.BAD,
            )
        elif p < _ODD:
            finding, tone = _("Unusual, but so is one tally in 20 of a fair die."), Tone.MIXED
        else:
            finding, tone = _("Nothing that a fair die would not do."), Tone.GOOD
        return Line(
            f"χ² = {decimal(self.chi_square, '.2f')}, p = {decimal(p, '.3g')}", tone, finding
        )


class Fairness(Struct, frozen=True):
    tallies: list[Tally]

    def keys(self) -> dict[str, object]:
        return {"dice": [tally.keys() for tally in self.tallies]}

    def lines(self) -> list[Line]:
        lines = [line for tally in self.tallies for line in (Line(), *tally.lines())]
        return lines[1:] or [Line(_("Too few throws to tell: there is none yet."))]


def tally_of(counts: Sequence[int]) -> Tally:
    return Tally("declared", len(counts), Counter(dict(enumerate(counts, 1))))


def tallies(episodes: Iterable[Episode], who: CharacterId | None = None) -> list[Tally]:
    seen: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    voided: Counter[tuple[str, int]] = Counter()
    for episode in episodes:
        for source, sides, face, owner, is_void in _throws(episode):
            if sides > 1 and who in (None, owner):
                seen[source, sides][face] += 1
                voided[source, sides] += is_void
    return [Tally(*kind, seen[kind], voided[kind]) for kind in sorted(seen)]


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large, by the finite series for whole degrees."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    pairs, odd = divmod(freedom, 2)
    powers = (k + odd / 2 for k in range(pairs))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(series + odd * erfc(sqrt(half)), 1.0)


_Throw = tuple[str, int, int, CharacterId | None, bool]


def _throws(episode: Episode) -> Iterable[_Throw]:
    """Each die once, as last read: an amendment carries or retypes dice, and throws only extras."""
    throws: dict[tuple[int, int], _Throw] = {}
    keys_of: dict[int | None, list[tuple[int, int]]] = {}
    for moment in episode.moments:
        entry = moment.entry
        if (thrown := entry.find(DiceThrown)) is None:
            continue
        owners = episode.rolls[entry.entry].who or (None,)
        inherited = keys_of.get(entry.amends, [])[: thrown.given]
        keys = inherited + [(entry.entry, n) for n in range(len(inherited), len(thrown.faces))]
        keys_of[entry.entry] = keys
        is_void = entry.entry in episode.voided
        for place, key in enumerate(keys):
            if key in throws and is_void and not throws[key][-1]:
                continue
            source = "declared" if place < thrown.declared else "drawn"
            owner = owners[min(place, len(owners) - 1)]
            throws[key] = (source, thrown.sides[place], thrown.faces[place], owner, is_void)
    return throws.values()
