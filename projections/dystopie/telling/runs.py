"""A session's entries as runs of like ones, each told once."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby

from greffe.domain.campaign.calls import Answered, Call, Decline
from greffe.domain.campaign.mending.disputes import Dispute, Verdict
from greffe.domain.dystopie.fights import NextTurn
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Attacked, Result, Tested
from greffe.projections.dystopie.entries import spent_in
from greffe.projections.dystopie.telling import attacks, trials, upkeep
from greffe.projections.dystopie.telling.battles import fight_before
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat
from greffe.projections.recap.runs import disputed_in


def told(moments: Sequence[Moment], turning: Mapping[int, str]) -> Iterator[Beat]:
    apart = {*turning, *_argued(moments)}

    def likeness(moment: Moment) -> Hashable:
        shared = None if moment.number in apart else _likeness(moment)
        fight = fight_before(moment)
        return shared or moment.number, fight and fight.round

    story = (moment for moment in moments if moment.number in apart or _is_story(moment))
    for _key, alike in groupby(story, key=likeness):
        run = list(alike)
        yield from _run(run, turning.get(run[0].number, ""), is_apart=run[0].number in apart)
        yield from upkeep.falls(run)


def _argued(moments: Sequence[Moment]) -> Iterator[int]:
    """The rolls that were disputed or amended, each of which is told by itself."""
    disputed = disputed_in(moments)
    for moment in moments:
        if moment.entry.find(Result) and (moment.entry.amends or moment.number in disputed):
            yield moment.number


def _is_story(moment: Moment) -> bool:
    """Bookkeeping is not told, and does not break a run."""
    result = moment.entry.find(Result)
    if result and not isinstance(result, Attacked):
        return trials.matters(result, moment)
    return not isinstance(moment.entry.command, NextTurn | Call | Decline | Dispute | Verdict)


def _likeness(moment: Moment) -> Hashable:
    if attack := moment.entry.find(Attacked):
        return None if attacks.stands_out(attack, moment) else Attacked
    if test := moment.entry.find(Tested):
        is_plain = not moment.entry.find(PowerUsed) and not spent_in(moment).total
        return (
            (test.label, trials.skill(test)) if is_plain and moment.entry.find(Answered) else None
        )
    return upkeep.likeness(moment)


def _run(run: Sequence[Moment], turning_point: str, *, is_apart: bool) -> Iterator[Beat]:
    first = run[0]
    match first.entry.find(Result):
        case Attacked() as attack if is_apart or attacks.stands_out(attack, first):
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
