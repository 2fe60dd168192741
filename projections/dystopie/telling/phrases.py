"""The pieces that many sentences share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from greffe.domain.dystopie.sheet import Points
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.labels import RESERVES
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import _, listing, plural

_NUMBERED = re.compile(r"(?P<group>.+) (?P<number>[1-9][0-9]*)")
_SHORTEST_RANGE = 3


def names(moment: Moment, group: Iterable[CharacterId]) -> str:
    """`Kade and Guard 1 to 4`."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for name in map(moment.name, group):
        if member := _NUMBERED.fullmatch(name):
            numbers[member["group"]].append(int(member["number"]))
        else:
            numbers[name].append(0)
    return listing(text for name, found in numbers.items() for text in _ranges(name, found))


def damage(amount: int) -> str:
    return plural("{n} point of damage", "{n} points of damage", amount)


def cost(spent: Points) -> str:
    points = listing(f"{n} {RESERVES[reserve]}" for reserve, n in spent.named.items())
    return _("It costs {points}.", points=points) if spent.total else ""


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _ranges(name: str, numbers: list[int]) -> Iterator[str]:
    """Zero stands for the bare name."""
    yield from (name for number in numbers if not number)
    ranked = enumerate(sorted(filter(None, numbers)))
    for _gap, pairs in groupby(ranked, key=lambda pair: pair[1] - pair[0]):
        run = [number for _rank, number in pairs]
        if len(run) >= _SHORTEST_RANGE:
            yield _("{group} {first} to {last}", group=name, first=run[0], last=run[-1])
        else:
            yield from (f"{name} {number}" for number in run)
