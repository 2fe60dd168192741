"""What a recap tells of Hyde 1888: the rolls that mattered, the gauge, the change, the acts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.hyde.acts import ActRevealed
from greffe.domain.hyde.emotions import HumanityShared
from greffe.domain.hyde.form import Prolonged, Reverted
from greffe.domain.hyde.gauge import Cause, GaugeMoved, Transformed
from greffe.domain.hyde.joker import JokerSpent
from greffe.domain.hyde.resolution import CRITICALS, Outcome
from greffe.domain.hyde.rolls import Result, Tested
from greffe.domain.hyde.state import GAUGE_TOP, HydeTable
from greffe.projections.describe.rolls import roll_of
from greffe.projections.hyde import labels
from greffe.projections.models.beats import Beat, Kind, Pin, capitalised, ended, sentence
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import N_, _, labelled, listing, plural

ACCENT = "#86201c"
INKS: Mapping[str, str] = {"gauge": ACCENT}
TYPEFACE = "Libertinus Serif"

_ON_EDGE = 6
_FARING = {
    Outcome.CRITICAL_FAILURE: N_("{name} fails, and makes it worse."),
    Outcome.FAILURE: N_("{name} fails."),
    Outcome.PARTIAL: N_("{name} gets there, at a price."),
    Outcome.SUCCESS: N_("{name} succeeds."),
    Outcome.CRITICAL_SUCCESS: N_("{name} succeeds beyond all hope."),
}
# By whether the gauge rose, and whether the sentence must say whose it is.
_MOVES = {
    (True, False): N_("{emotion} rises to {level}."),
    (False, False): N_("{emotion} falls to {level}."),
    (True, True): N_("For {name}, {emotion} rises to {level}."),
    (False, True): N_("For {name}, {emotion} falls to {level}."),
}


def beats(moments: Sequence[Moment]) -> Iterator[Beat]:
    rerolled = {joker.test for moment in moments for joker in moment.entry.all(JokerSpent)}
    for moment in moments:
        if moment.entry.find(SessionStarted):
            continue
        if result := moment.entry.find(Result):
            if moment.number in rerolled or _matters(result, moment):
                yield _roll(result, moment)
        elif beat := _emotion(moment):
            yield beat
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


def threads(table: HydeTable) -> list[str]:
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
    return found or [_("No forgotten act is waiting.")]


def _matters(result: Result, moment: Moment) -> bool:
    test = result.terms
    notable = test.label or test.versus or test.charged or test.vision
    return bool(notable or result.outcome in CRITICALS or moment.entry.find(GaugeMoved))


def _roll(result: Result, moment: Moment) -> Beat:
    test, name = result.terms, moment.name(result.who)
    faring = _(_FARING[result.outcome], name=name)
    if isinstance(result, JokerSpent):
        text = labelled(_("A Joker, and the die is thrown again"), faring)
    elif test.label:
        text = labelled(capitalised(test.label), faring)
    elif test.versus:
        text = labelled(_("Against {name}", name=moment.name(test.versus)), faring)
    elif test.vision:
        text = labelled(_("Before a vision of Jekyll"), faring)
    else:
        text = labelled(_("A {trait} test", trait=test.trait.title()), faring)
    text = f"{text} {_gauge(moment, result.who)}".rstrip()
    who = (result.who, test.versus) if test.versus else (result.who,)
    return Beat(Kind.ROLL, moment.number, text, who, roll=roll_of(moment))


def _emotion(moment: Moment) -> Beat | None:
    if humanity := moment.entry.find(HumanityShared):
        names = listing(map(moment.name, humanity.group))
        text = _("A moment of shared humanity for {names}.", names=names)
        return Beat(Kind.EVENT, moment.number, text, humanity.group)
    if (move := moment.entry.find(GaugeMoved)) and move.why:
        name = moment.name(move.who)
        if move.cause is Cause.RESISTANCE:
            text = labelled(_("{name} resists", name=name), ended(move.why))
            text = f"{text} {_gauge(moment, move.who)}".rstrip()
        else:
            text = f"{sentence(move.why)} {_gauge(moment, move.who, named=True)}".rstrip()
        return Beat(Kind.EVENT, moment.number, text, (move.who,))
    return None


def _gauge(moment: Moment, who: str, *, named: bool = False) -> str:
    before, after = moment.before.characters[who], moment.after.characters[who]
    if before.gauge == after.gauge:
        return ""
    text = _MOVES[after.gauge > before.gauge, named]
    return _(text, name=after.name, emotion=labels.emotion(after.sheet), level=after.gauge)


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
            case Reverted(who):
                text = _("{name} comes to, with holes in the memory.", name=moment.name(who))
                yield Beat(Kind.EVENT, number, text, (who,))
            case ActRevealed(who, text=act):
                label = _("What {name} did as Hyde", name=moment.name(who))
                yield Beat(Kind.REVEAL, number, act, (who,), label, key=True)
    if shaken := {who: level for who, level in caught.items() if level < GAUGE_TOP}:
        names = listing(
            f"{moment.name(who)} ({level}/{GAUGE_TOP})" for who, level in shaken.items()
        )
        yield Beat(
            Kind.EVENT, number, _("The contagion reaches {names}.", names=names), tuple(shaken)
        )
