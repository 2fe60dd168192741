"""The events of Hyde 1888, in words."""

from collections.abc import Iterator

from greffe.domain.hyde import resolution
from greffe.domain.hyde.acts import ActHidden, ActRevealed
from greffe.domain.hyde.emotions import HumanityShared
from greffe.domain.hyde.form import Prolonged, Reverted
from greffe.domain.hyde.gauge import Cause, GaugeMoved, Transformed
from greffe.domain.hyde.gear import GearWorn
from greffe.domain.hyde.joker import JokerSpent
from greffe.domain.hyde.rolls import Result, RollTest
from greffe.domain.hyde.state import GAUGE_TOP
from greffe.domain.log.events import Event
from greffe.projections.hyde import labels
from greffe.projections.moments import Moment
from greffe.projections.text.language import _, labelled, listing
from greffe.projections.text.lines import Line, Tone, dotted, pips, signed, term
from greffe.projections.wording.dice import Die, RollView, among
from greffe.projections.wording.games import Flash


def roll(moment: Moment) -> RollView | None:
    if (result := moment.entry.find(Result)) is None:
        return None
    test = result.terms
    places = [(moment.number, place) for place in range(len(result.dice))]
    subject = test.trait.title()
    if isinstance(result, JokerSpent):
        places = [(result.test, place) for place in range(len(result.dice))]
        places[result.die - 1] = (moment.number, 0)
        subject = dotted(_("Joker on a {face}", face=result.was), subject)
    dice = zip(result.dice, among(result.dice, result.kept), places, strict=True)
    return RollView(
        kind="joker" if isinstance(result, JokerSpent) else "test",
        who=(result.who,),
        name=moment.name(result.who),
        subject=subject,
        label=test.label,
        opponent=test.versus,
        dice=tuple(Die(face, kept, *place) for face, kept, place in dice),
        sum=_sum(result, moment),
        verdict=labels.outcome(result.outcome),
        tone=labels.OUTCOMES[result.outcome][1],
        total=result.total,
        target=test.target,
        outcome=result.outcome.value,
        keys={
            "trait": test.trait,
            "kept": result.kept,
            "total": result.total,
            "target": test.target,
            "outcome": result.outcome,
        },
    )


def called(test: RollTest, moment: Moment) -> str:
    circumstances = [
        test.dd is not None and _("against DD {target}", target=test.dd),
        test.versus and _("against {name}", name=moment.name(test.versus)),
        test.bonus != 0 and signed(test.bonus),
        *test.using,
        test.advantage and _("with advantage"),
        test.disadvantage and _("with disadvantage"),
        test.charged and _("charged by the trigger"),
        test.combat and _("in combat"),
        test.vision and _("before a vision of Jekyll"),
    ]
    return dotted(test.trait.title(), test.label, ", ".join(text for text in circumstances if text))


def tell(event: Event, moment: Moment) -> Iterator[Line]:
    tone = Tone.PLAIN
    match event:
        case Result(who, test) if test.edges:
            text, tone = ", ".join(map(labels.edge, test.edges)), Tone.QUIET
            text = text if test.edge else labelled(_("These cancel out"), text)
        case GaugeMoved(who):
            text = _gauge_move(event, moment)
        case Transformed(who):
            text = _("{name} BECOMES HYDE", name=moment.name(who).upper())
            text, tone = f"▓▒░ {text} ░▒▓", Tone.ALARM
        case Reverted(who):
            text = _("{name} returns to human form.", name=moment.name(who))
        case Prolonged(who):
            text = _("{name} stays Hyde through the next scene.", name=moment.name(who))
        case HumanityShared(group):
            names = listing(map(moment.name, group))
            who, text = "", _("A moment of shared humanity for {names}.", names=names)
        case GearWorn(who, gear, True):
            text = _("{name} shows: {gear}", name=moment.name(who), gear=gear)
        case GearWorn(who, gear, False):
            text = _("{name} hides: {gear}", name=moment.name(who), gear=gear)
        case ActHidden(seal, who, place):
            text = _("{name}: hidden act {place} of 3, sealed", name=moment.name(who), place=place)
            text = dotted(text, seal[:16])
        case ActRevealed(who, entry, act):
            sealed = _(
                "{name}, as Hyde (sealed in entry {entry})", name=moment.name(who), entry=entry
            )
            text, tone = labelled(sealed, act), Tone.MIXED
        case _:
            return
    yield Line(text, tone, who=who)


def flashes(moment: Moment) -> Iterator[Flash]:
    for event in moment.entry.events:
        match event:
            case Transformed(who):
                yield Flash(_("{name} BECOMES HYDE", name=moment.name(who).upper()), befalls=who)
            case ActRevealed(who, _entry, act):
                yield Flash(_("{name}, as Hyde", name=moment.name(who)), act)


def keys(moment: Moment) -> dict[str, object]:
    return {}


def against(test: resolution.Terms, moment: Moment) -> str:
    if test.target is None:
        return ""
    if test.versus is None:
        return _("against DD {target}", target=test.target)
    return _("against {name} ({target})", name=moment.name(test.versus), target=test.target)


def _sum(result: Result, moment: Moment) -> str:
    test = result.terms
    added = [term(test.score), *(term(bonus.value, bonus.name) for bonus in test.bonuses)]
    return f"{' '.join(added)} = {result.total} {against(test, moment)}".rstrip()


def _gauge_move(move: GaugeMoved, moment: Moment) -> str:
    character = moment.after.characters[move.who]
    cause = _(labels.CAUSES[move.cause])
    if move.caught_from:
        cause = f"{cause} ({moment.name(move.caught_from)})"
    elif move.why:
        cause = move.why if move.cause is Cause.RULING else labelled(cause, move.why)
    gauge = f"{labels.emotion(character.sheet)} {move.before} → {move.after}"
    return f"{dotted(character.name, gauge)}  {pips(move.after, GAUGE_TOP)}  {cause}"
