"""A session's entries as runs of like ones, each told once."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby

from greffe.domain.campaign.calls import Answered, Call
from greffe.domain.dystopie.fights import NextTurn
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Attacked, Result, Tested
from greffe.projections.dystopie.entries import spent_in
from greffe.projections.dystopie.telling import attacks, trials, upkeep
from greffe.projections.dystopie.telling.battles import fight_before
from greffe.projections.models.beats import Beat
from greffe.projections.models.moments import Moment


def told(moments: Sequence[Moment], turning: Mapping[int, str]) -> Iterator[Beat]:
    def likeness(moment: Moment) -> Hashable:
        shared = None if moment.number in turning else _likeness(moment)
        fight = fight_before(moment)
        return shared or moment.number, fight and fight.round

    for _key, alike in groupby(filter(_is_story, moments), key=likeness):
        run = list(alike)
        yield from _run(run, turning.get(run[0].number, ""))
        yield from upkeep.falls(run)


def _is_story(moment: Moment) -> bool:
    """Bookkeeping is not told, and does not break a run."""
    result = moment.entry.find(Result)
    if result and not isinstance(result, Attacked):
        return trials.matters(result, moment)
    return not isinstance(moment.entry.command, NextTurn | Call)


def _likeness(moment: Moment) -> Hashable:
    if attack := moment.entry.find(Attacked):
        return None if attacks.stands_out(attack, moment) else Attacked
    if test := moment.entry.find(Tested):
        is_plain = not moment.entry.find(PowerUsed) and not spent_in(moment).total
        return (
            (test.label, trials.skill(test)) if is_plain and moment.entry.find(Answered) else None
        )
    return upkeep.likeness(moment)


def _run(run: Sequence[Moment], turning_point: str) -> Iterator[Beat]:
    first = run[0]
    match first.entry.find(Result):
        case Attacked() as attack if turning_point or attacks.stands_out(attack, first):
            yield attacks.one(attack, first, turning_point)
        case Attacked():
            yield from attacks.folded(run)
        case Result() if 1 < len(run) == len({t.who for m in run for t in m.entry.all(Tested)}):
            yield trials.folded(run)
        case Result():
            yield from (trials.one(result, m) for m in run for result in m.entry.all(Result))
        case None if upkeep.likeness(first):
            yield upkeep.folded(run)
        case None:
            yield from upkeep.alone(first)
