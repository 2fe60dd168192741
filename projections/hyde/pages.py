"""Hyde 1888 on a page, where its words differ from a terminal's."""

from collections.abc import Mapping
from enum import Enum

from greffe.domain.hyde.acts import ActHidden, ActRevealed
from greffe.domain.hyde.gauge import Cause, GaugeMoved, Transformed
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.rolls import Result
from greffe.domain.log.events import Event
from greffe.projections.hyde import audit, labels
from greffe.projections.moments import Moment
from greffe.projections.text.language import N_, _, labelled
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.page_entries import against

WORDS: Mapping[Enum, str] = {
    HydeWhy.JOKER_SPENT: N_(
        "{name} has spent the Joker of this scene. It comes back with the next scene."
    ),
    HydeWhy.JOKER_ON_CRITICAL: N_(
        "{name} had a critical success, which no Joker can better. Keep it."
    ),
}

RULES: Mapping[str, str] = {
    "critical-failure-raises": N_("A critical failure raises the gauge"),
    "partial-raises": N_("A partial success raises the gauge"),
    "rises-stack": N_("Rises add up"),
    "contagion-chains": N_("Contagion spreads in its turn"),
    "gauge-after-hyde": N_("The gauge after Hyde"),
    "criticals-stand": N_("Criticals whatever the target"),
}


def measure(roll: RollView) -> str:
    return labelled(_("Total"), roll.total) if roll.target is None else against(roll)


def terms(moment: Moment) -> list[tuple[str, str]]:
    """The card already says which die a Joker threw again."""
    return [(label, text) for label, text in audit.terms(moment) if label != "Joker"]


def tell(event: Event, moment: Moment) -> list[Line] | None:
    tone = Tone.PLAIN
    match event:
        case Result(who, test) if test.edge:
            text, tone = _("advantage") if test.edge > 0 else _("disadvantage"), Tone.QUIET
        case Result():
            return []
        case GaugeMoved():
            return [] if event.caught_from else _as_one(event, moment)
        case Transformed(who):
            # A witness may turn before the others have caught it, so each takes its own contagion.
            caught = (move for move in moment.entry.all(GaugeMoved) if move.caught_from == who)
            turns = Line(_("{name} becomes Hyde", name=moment.name(who)), Tone.ALARM, who=who)
            return [turns, *(_move(move, moment) for move in caught)]
        case ActHidden(who=who):
            text = _("The GM writes down what {name} did as Hyde.", name=moment.name(who))
        case ActRevealed(who, _entry, act):
            return [Line(_("{name}, as Hyde", name=moment.name(who)), Tone.ALARM), Line(act)]
        case _:
            return None
    return [Line(text, tone, who=who)]


def _as_one(move: GaugeMoved, moment: Moment) -> list[Line]:
    """An entry's moves of one gauge are told together, at the first. Contagion stays apart."""
    moves = [one for one in moment.entry.all(GaugeMoved) if one.who == move.who]
    if move not in moves or any(one.caught_from for one in moves):
        return [_move(move, moment)]
    return [_move(move, moment, *moves[1:])] if move == moves[0] else []


def _move(move: GaugeMoved, moment: Moment, *later: GaugeMoved) -> Line:
    moves = (move, *later)
    causes = dict.fromkeys(_cause(one, moment) for one in moves)
    character = moment.after.characters[move.who]
    gauge = f"{labels.emotion(character.sheet)} {move.before} → {moves[-1].after}"
    return Line(dotted(character.name, gauge, *causes), who=move.who)


def _cause(move: GaugeMoved, moment: Moment) -> str:
    """The dice or the transformation beside it speak for themselves."""
    if move.why or move.caught_from or move.cause is Cause.RULING or moment.entry.command.is_roll:
        return move.why
    return _(labels.CAUSES[move.cause])
