"""What a recap shows of Hyde 1888: each test with its Joker, the gauge, the change, the acts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.hyde.acts import ActRevealed
from greffe.domain.hyde.emotions import HumanityShared
from greffe.domain.hyde.form import Prolonged, Reverted
from greffe.domain.hyde.gauge import Cause, GaugeMoved, Transformed
from greffe.domain.hyde.joker import JokerSpent
from greffe.domain.hyde.resolution import CRITICALS
from greffe.domain.hyde.rolls import Result, Tested
from greffe.domain.hyde.state import GAUGE_TOP, HydeTable
from greffe.projections.hyde import entries, labels, pages
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, Move, Pin, capitalised
from greffe.projections.recap.mechanics import as_logged, moves, throw
from greffe.projections.text.language import _, plural
from greffe.projections.wording.cards import Meter

ACCENT = "#86201c"
INKS: Mapping[str, str] = {"gauge": ACCENT}
TYPEFACE = "Libertinus Serif"

_ON_EDGE = 6


def beats(moments: Sequence[Moment]) -> Iterator[Beat]:
    tests = {moment.number: moment for moment in moments if moment.entry.find(Tested)}
    jokers = {
        joker.test: moment
        for moment in moments
        if (joker := moment.entry.find(JokerSpent)) and joker.test in tests
    }
    for moment in moments:
        if moment.entry.find(SessionStarted):
            continue
        joker = moment.entry.find(JokerSpent)
        if joker and joker.test in tests:
            if not _follow_on(tests[joker.test], moment, joker.who):
                price = tuple(moves(moment.before, moment.after, joker.who))
                label = capitalised(_(labels.CAUSES[Cause.JOKER]))
                if price:
                    yield Beat(Kind.MOVE, moment.number, "", (joker.who,), label, moves=price)
        else:
            yield from _test(moment, jokers.get(moment.number, moment))
        yield from _consequences(moment, jokers.get(moment.number))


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


def _test(first: Moment, last: Moment) -> Iterator[Beat]:
    """`last` is the Joker that was spent on it, or else the test itself."""
    result, tried, roll = last.entry.find(Result), entries.roll(first), entries.roll(last)
    if not (result and tried and roll):
        return
    who, test = result.who, result.terms
    name = f"{roll.name} → {last.name(test.versus)}" if test.versus else roll.name
    details = [line.text for line in pages.tell(result, last) or ()]
    remarks: tuple[str, ...] = ()
    if isinstance(result, JokerSpent) and last is not first:
        remarks = (_("With a Joker, which threw a {face} again.", face=result.was),)
    until = last if _follow_on(first, last, who) else first
    moved = tuple(moves(first.before, until.after, who))
    notable = test.label or test.versus or test.charged or test.vision
    eventful = moved or isinstance(result, JokerSpent) or result.outcome in CRITICALS
    yield Beat(
        Kind.ROLL if notable or eventful else Kind.MINOR,
        first.number,
        who=(who,),
        throws=(throw(last, replace(roll, name=name, subject=tried.subject), *details),),
        moves=moved,
        remarks=remarks,
        also=() if last is first else (last.number,),
    )


def _follow_on(test: Moment, joker: Moment, who: str) -> bool:
    """Whether the gauge stayed still between them, so that one move shows both."""
    return bool(test.after.characters[who].gauge == joker.before.characters[who].gauge)


def _consequences(moment: Moment, joker: Moment | None) -> Iterator[Beat]:
    """All but the roller's own gauge, which is on the roll's card."""
    number, result = moment.number, moment.entry.find(Result)
    roller = result.who if result else None
    for event in moment.entry.events:
        match event:
            case GaugeMoved(cause=Cause.HUMAN_AGAIN):
                continue
            case GaugeMoved(who) if who != roller and (event.why or event.before != event.after):
                yield _move(event, moment)
            case Transformed(who):
                text = _("{name} becomes Hyde.", name=moment.name(who))
                too_late = _(
                    "The Joker came afterwards: it changes the roll, not the transformation."
                )
                remarks = (too_late,) if joker and who == roller else ()
                yield Beat(Kind.TURN, number, text, (who,), remarks=remarks, key=True)
            case ActRevealed(who, text=act):
                label = _("What {name} did as Hyde", name=moment.name(who))
                yield Beat(Kind.REVEAL, number, act, (who,), label, key=True)
            case HumanityShared(group):
                yield from (replace(beat, who=group) for beat in as_logged(event, moment))
            case Reverted(who):
                calmed = tuple(moves(moment.before, moment.after, who))
                yield from (replace(beat, moves=calmed) for beat in as_logged(event, moment))
            case Prolonged():
                yield from as_logged(event, moment)


def _move(event: GaugeMoved, moment: Moment) -> Beat:
    character = moment.after.characters[event.who]
    meter = Meter("gauge", labels.emotion(character.sheet), event.after, GAUGE_TOP)
    move = Move(character.name, event.before, meter)
    # The beat before it has already named these causes.
    named = (Cause.RULING, Cause.HUMANITY, Cause.CHAPTER_END)
    label = "" if event.cause in named else capitalised(_(labels.CAUSES[event.cause]))
    why = event.why if label else capitalised(event.why)
    return Beat(Kind.MOVE, moment.number, why, (event.who,), label, moves=(move,))
