"""Tests and gauges in a story's words. One sentence tells a test, its Joker, or a whole group."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce

from msgspec import Struct

from greffe.domain.campaign.calls import Answered
from greffe.domain.hyde.joker import JokerSpent
from greffe.domain.hyde.resolution import Outcome
from greffe.domain.hyde.rolls import Result, RollTest
from greffe.domain.hyde.sheet import Trait
from greffe.domain.hyde.state import GAUGE_TOP
from greffe.domain.table import CharacterId
from greffe.projections.hyde import labels
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import capitalised, sentence
from greffe.projections.recap.runs import company
from greffe.projections.text.language import N_, _, labelled, listing, varied

_FARES = {
    Outcome.CRITICAL_FAILURE: (N_("fails utterly"), N_("fails disastrously")),
    Outcome.FAILURE: (N_("falls short"), N_("fails")),
    Outcome.PARTIAL: (N_("succeeds at a price"), N_("scrapes through")),
    Outcome.SUCCESS: (N_("succeeds"), N_("comes through")),
    Outcome.CRITICAL_SUCCESS: (N_("succeeds beyond all hope"), N_("triumphs")),
}
_ALL_FARE = {
    Outcome.CRITICAL_FAILURE: N_("fail utterly"),
    Outcome.FAILURE: N_("fail"),
    Outcome.PARTIAL: N_("succeed at a price"),
    Outcome.SUCCESS: N_("succeed"),
    Outcome.CRITICAL_SUCCESS: N_("succeed beyond all hope"),
}
_TRIALS = {
    Trait.MENTAL: N_("a test of the mind"),
    Trait.PHYSIQUE: N_("a physical ordeal"),
    Trait.SOCIAL: N_("a test of social skill"),
}
_FACING = (N_("against {foe}, {fared}"), N_("facing {foe}, {fared}"))
_TRIED = (N_("in {trial}, {fared}"), N_("faced with {trial}, {fared}"))
_FIGHTING = (N_("in a fight with {foe}, {fared}"), N_("fighting {foe}, {fared}"))
# By whether the gauge rose.
_MOVES = {
    True: (N_("{emotion} rises to {level}."), N_("{emotion} climbs to {level}.")),
    False: (N_("{emotion} falls to {level}."), N_("{emotion} ebbs to {level}.")),
}
_NAMED_MOVES = {
    True: N_("For {name}, {emotion} rises to {level}."),
    False: N_("For {name}, {emotion} falls to {level}."),
}
_SHARED_MOVES = {
    True: N_("The gauge rises for {names}."),
    False: N_("The gauge falls for {names}."),
}


class ToldTest(Struct, frozen=True):
    """A test as it first fell and as it stands: one moment twice, unless a Joker was spent."""

    first: Moment
    last: Moment

    @property
    def result(self) -> Result:
        return result_of(self.last)

    @property
    def entries(self) -> set[int | None]:
        """Those by which a dispute may name it, whatever an amendment replaced included."""
        return {n for m in (self.first, self.last) for n in (m.number, m.entry.amends)}

    @property
    def spent_joker(self) -> bool:
        return isinstance(self.result, JokerSpent)

    @property
    def succeeded(self) -> bool:
        return self.result.outcome.beats(Outcome.FAILURE)


def result_of(moment: Moment) -> Result:
    (result,) = moment.entry.all(Result)
    return result


def is_combat(moment: Moment) -> bool:
    test = moment.entry.command
    return isinstance(test, RollTest) and test.combat


def attempts_told(attempts: Sequence[ToldTest], *, retold: bool) -> str:
    """One test, or several of a kind, then what they did to the gauges.

    A test is `retold` after its first result and its dispute, too late to be introduced.
    """
    own: dict[CharacterId, list[ToldTest]] = defaultdict(list)
    for attempt in attempts:
        own[attempt.result.who].append(attempt)
    spans = {who: (each[0].first, each[-1].last) for who, each in own.items()}
    text = _set_in_scene(_fared(own), attempts[0], retold)
    return f"{sentence(text)} {gauges_told(spans, named=len(own) > 1)}".rstrip()


def gauges_told(spans: Mapping[CharacterId, tuple[Moment, Moment]], *, named: bool) -> str:
    """Where each gauge went, from before the first moment of its span to after the last."""
    moved = defaultdict(list)
    for who, (first, last) in spans.items():
        before, after = first.before.characters[who], last.after.characters[who]
        if before.gauge != after.gauge:
            moved[after.gauge > before.gauge].append((after, last.number))
    sentences = []
    for rose, group in moved.items():
        if len(group) > 1:
            names = listing(f"{c.name} ({c.gauge}/{GAUGE_TOP})" for c, _entry in group)
            sentences.append(_(_SHARED_MOVES[rose], names=names))
        else:
            ((character, entry),) = group
            wording = _NAMED_MOVES[rose] if named else varied(-entry, *_MOVES[rose])
            emotion = labels.emotion(character.sheet)
            sentences.append(
                _(wording, name=character.name, emotion=emotion, level=character.gauge)
            )
    return " ".join(sentences)


def _fared(own: Mapping[CharacterId, Sequence[ToldTest]]) -> str:
    """Those who fared alike share a verb."""
    clauses: list[str] = []
    alike: dict[Outcome, list[ToldTest]] = defaultdict(list)
    for who, (attempt, *more) in own.items():
        if more:
            clauses.append(_over_several(attempt.first.name(who), [attempt, *more]))
        elif not attempt.spent_joker:
            alike[attempt.result.outcome].append(attempt)
        else:
            clauses.append(_with_a_joker(attempt))
    for outcome, group in alike.items():
        names = company(attempt.first.name(attempt.result.who) for attempt in group)
        clauses.append(f"{names} {_(_ALL_FARE[outcome])}" if len(group) > 1 else _alone(group[0]))
    return reduce(lambda first, then: _("{first}; {then}", first=first, then=then), clauses)


def _alone(attempt: ToldTest) -> str:
    verb = varied(attempt.first.number, *_FARES[attempt.result.outcome])
    return f"{attempt.last.name(attempt.result.who)} {_(verb)}"


def _with_a_joker(attempt: ToldTest) -> str:
    if not attempt.succeeded:
        wording = N_("{fared}, despite a Joker")
    elif attempt.first is attempt.last:  # The test was made in the session before.
        wording = N_("{fared}, with a Joker")
    elif attempt.result.outcome.beats(result_of(attempt.first).outcome):
        wording = N_("{fared}, thanks to a Joker")
    else:
        wording = N_("{fared}, after a Joker that did not help")
    return _(wording, fared=_alone(attempt))


def _over_several(name: str, attempts: Sequence[ToldTest]) -> str:
    won, tries = sum(attempt.succeeded for attempt in attempts), len(attempts)
    if won == tries:
        text = _("{name} succeeds {tries} times running", name=name, tries=tries)
    elif won:
        text = _("{name} succeeds in {won} of {tries} tries", name=name, won=won, tries=tries)
    else:
        text = _("{name} fails {tries} times running", name=name, tries=tries)
    jokered = any(attempt.spent_joker for attempt in attempts)
    return _("{fared}, with a Joker", fared=text) if jokered else text


def _set_in_scene(fared: str, attempt: ToldTest, retold: bool) -> str:
    test, moment = attempt.result.terms, attempt.first
    seed = moment.number * 31  # Or each setting would always come with the same verb.
    if test.versus:
        wording = varied(seed, *(_FIGHTING if is_combat(moment) else _FACING))
        fared = _(wording, foe=moment.name(test.versus), fared=fared)
    elif is_combat(moment):
        fared = _("in the fighting, {fared}", fared=fared)
    elif test.vision:
        fared = _("before a vision of Jekyll, {fared}", fared=fared)
    elif not test.label and not retold:
        called = moment.entry.find(Answered)
        wording = N_("the GM calls for {trial}: {fared}") if called else varied(seed, *_TRIED)
        fared = _(wording, trial=_(_TRIALS[test.trait]), fared=fared)
    return labelled(capitalised(test.label), fared) if test.label else fared
