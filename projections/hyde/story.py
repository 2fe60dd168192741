"""What a recap tells of Hyde 1888: the rolls that mattered, the gauge, the change, the acts."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import cast

from greffe.domain.campaign.calls import Answered
from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.hyde.acts import ActRevealed
from greffe.domain.hyde.emotions import HumanityShared
from greffe.domain.hyde.form import Prolonged, Reverted
from greffe.domain.hyde.gauge import Cause, GaugeMoved, Transformed
from greffe.domain.hyde.joker import JokerSpent
from greffe.domain.hyde.resolution import CRITICALS
from greffe.domain.hyde.rolls import Result, Tested
from greffe.domain.hyde.state import GAUGE_TOP, HydeTable
from greffe.projections.hyde.prose import ToldTest, attempts_told, gauges_told, is_combat, result_of
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, Pin, ended, sentence
from greffe.projections.recap.runs import disputed_in, others, runs
from greffe.projections.text.language import N_, _, labelled, listing, plural, varied
from greffe.projections.wording.rolls import roll_of

ACCENT = "#86201c"
INKS: Mapping[str, str] = {"gauge": ACCENT}
TYPEFACE = "Libertinus Serif"

_ON_EDGE = 6
_COMES_TO = (
    N_("{name} comes to, with holes in the memory."),
    N_("Hyde lets go of {name} at last."),
)


def beats(moments: Sequence[Moment]) -> Iterator[Beat]:
    yield from _tests(moments)
    yield from map(_ruling, runs(moments, _reason))
    for moment in moments:
        if not moment.entry.find(SessionStarted):
            yield from _relief(moment)
            yield from _changes_of_form(moment)


def pins(moment: Moment) -> Iterator[Pin]:
    changed = [event.who for event in moment.entry.all(Transformed)]
    for joker in moment.entry.all(JokerSpent):
        if joker.who in changed:
            changed.remove(joker.who)
            yield Pin(joker.who, "◆▲", _("Joker, then Hyde"))
        else:
            yield Pin(joker.who, "◆", "Joker")
    yield from (Pin(who, "▲", _("becomes Hyde")) for who in changed)


def tally(moments: Sequence[Moment], who: str) -> list[str]:
    events = (event for moment in moments for event in moment.entry.events)
    own = Counter(type(e) for e in events if isinstance(e, Result | Transformed) and e.who == who)
    tests, jokers, changes = own[Tested], own[JokerSpent], own[Transformed]
    figures = (
        tests and plural("{n} test", "{n} tests", tests),
        jokers and plural("{n} Joker", "{n} Jokers", jokers),
        changes and plural("{n} transformation", "{n} transformations", changes),
    )
    return [figure for figure in figures if figure]


def threads(table: HydeTable, moments: Sequence[Moment]) -> list[str]:
    found = []
    for character in table.characters.values():
        name = character.name
        if waiting := len(character.hidden_acts):
            found.append(
                plural(
                    "{n} forgotten act still waits for {name}.",
                    "{n} forgotten acts still wait for {name}.",
                    waiting,
                    name=name,
                )
            )
        if character.retired:
            continue
        if character.is_hyde:
            found.append(_("{name} is still Hyde.", name=name))
        elif character.gauge >= _ON_EDGE:
            found.append(_("{name} is close to the edge.", name=name))
    return found


def _tests(moments: Sequence[Moment]) -> Iterator[Beat]:
    """A Joker is told with its test, and tests of a kind that follow each other, together."""
    attempts = _attempts(moments)
    disputed = disputed_in(moments)

    def kind(moment: Moment) -> Hashable:
        if (attempt := attempts.get(moment.number)) is None:
            return None
        return moment.number if attempt.entries & disputed else _kind_of_test(moment)

    steps = (m for m in moments if m.number in attempts or not m.entry.find(Result))
    for run in runs(steps, kind):
        told = [attempts[moment.number] for moment in run]
        rollers = {attempt.result.who for attempt in told}
        if len(rollers) > 1 or any(_matters(a) or a.entries & disputed for a in told):
            yield _test(told, disputed, at=run[0].number)


def _attempts(moments: Sequence[Moment]) -> dict[int, ToldTest]:
    """Each test, by the entry in whose place it is told."""
    attempts: dict[int, ToldTest] = {}
    for moment in moments:
        joker = moment.entry.find(JokerSpent)
        # A test that has brought Hyde is told as it fell, or the Joker would seem the cause.
        if joker and (earlier := attempts.get(joker.test)) and not _brought_hyde(earlier):
            test = attempts.pop(joker.test).first
            # If the gauge moved in between, the Joker's price cannot be told before that move.
            was, now = test.after.characters[joker.who], moment.before.characters[joker.who]
            attempts[test.number if was.gauge == now.gauge else moment.number] = ToldTest(
                test, moment
            )
        elif moment.entry.find(Result):
            attempts[moment.number] = ToldTest(moment, moment)
    return attempts


def _brought_hyde(attempt: ToldTest) -> bool:
    return any(event.who == attempt.result.who for event in attempt.last.entry.all(Transformed))


def _kind_of_test(moment: Moment) -> Hashable:
    """A transformation ends a run, so that what follows it is told after it."""
    test = result_of(moment).terms
    trial = test.versus or (test.trait, test.target)
    transformations = cast(HydeTable, moment.before).transformations
    return trial, test.label, test.vision, is_combat(moment), transformations


def _matters(attempt: ToldTest) -> bool:
    test, entry = attempt.result.terms, attempt.last.entry
    notable = test.label or test.versus or test.charged or test.vision or is_combat(attempt.first)
    eventful = entry.find(GaugeMoved) or entry.find(JokerSpent) or entry.find(Answered)
    return bool(notable or eventful or attempt.result.outcome in CRITICALS)


def _test(attempts: Sequence[ToldTest], disputed: set[int], at: int) -> Beat:
    last = attempts[0].last
    sides = (who for a in attempts for who in (a.result.who, a.result.terms.versus) if who)
    entries = {moment.number for a in attempts for moment in (a.first, a.last)}
    return Beat(
        Kind.ROLL,
        last.number,
        attempts_told(attempts, retold=attempts[0].first.entry.amends in disputed),
        tuple(dict.fromkeys(sides)),
        roll=roll_of(last) if len(attempts) == 1 else None,
        also=tuple(sorted(entries - {last.number})),
        at=at,
    )


def _reason(moment: Moment) -> str | None:
    """Why the GM moved a gauge by hand."""
    move = moment.entry.find(GaugeMoved)
    return move.why if move and move.cause is Cause.RULING else None


def _ruling(run: Sequence[Moment]) -> Beat:
    spans: dict[str, tuple[Moment, Moment]] = {}
    for moment in run:
        who = moment.entry.all(GaugeMoved)[0].who
        spans[who] = spans.get(who, (moment,))[0], moment
    why = _reason(run[0])
    text = f"{sentence(why) if why else ''} {gauges_told(spans, named=True)}".strip()
    return Beat(Kind.EVENT, run[0].number, text, tuple(spans), also=others(run))


def _relief(moment: Moment) -> Iterator[Beat]:
    if humanity := moment.entry.find(HumanityShared):
        names = listing(map(moment.name, humanity.group))
        text = _("A moment of shared humanity for {names}.", names=names)
        yield Beat(Kind.EVENT, moment.number, text, humanity.group)
    elif (move := moment.entry.find(GaugeMoved)) and move.cause is Cause.RESISTANCE:
        text = labelled(_("{name} resists", name=moment.name(move.who)), ended(move.why))
        eased = gauges_told({move.who: (moment, moment)}, named=False)
        yield Beat(Kind.EVENT, moment.number, f"{text} {eased}".rstrip(), (move.who,))


def _changes_of_form(moment: Moment) -> Iterator[Beat]:
    number, entry = moment.number, moment.entry
    caught = {move.who: move.after for move in entry.all(GaugeMoved) if move.caught_from}
    for event in entry.events:
        match event:
            case Transformed(who):
                text = (
                    N_("It spreads: {name} becomes Hyde too.")
                    if who in caught
                    else N_("{name} becomes Hyde.")
                )
                yield Beat(Kind.TURN, number, _(text, name=moment.name(who)), (who,), key=True)
            case Prolonged(who):
                text = _("Hyde does not let go of {name}.", name=moment.name(who))
                yield Beat(Kind.EVENT, number, text, (who,))
            case ActRevealed(who, text=act):
                label = _("What {name} did as Hyde", name=moment.name(who))
                yield Beat(Kind.REVEAL, number, act, (who,), label, key=True)
    if human := tuple(event.who for event in entry.all(Reverted)):
        names = listing(map(moment.name, human))
        wording = varied(number, *_COMES_TO) if len(human) == 1 else _COMES_TO[-1]
        yield Beat(Kind.EVENT, number, _(wording, name=names), human)
    if shaken := {who: level for who, level in caught.items() if level < GAUGE_TOP}:
        names = listing(
            f"{moment.name(who)} ({level}/{GAUGE_TOP})" for who, level in shaken.items()
        )
        yield Beat(
            Kind.EVENT, number, _("The contagion reaches {names}.", names=names), tuple(shaken)
        )
