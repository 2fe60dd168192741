"""Tests and defences: one character's, or the answers of several to one call."""

from collections.abc import Sequence

from greffe.domain.campaign.calls import Answered
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Attempt, Outcome, Result, Tested
from greffe.projections.dystopie import labels
from greffe.projections.dystopie.entries import spent_in
from greffe.projections.dystopie.telling.phrases import cost, paragraph
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised
from greffe.projections.recap.runs import others, said_of
from greffe.projections.text.language import N_, _, labelled, varied
from greffe.projections.wording.rolls import roll_of


def matters(result: Result, moment: Moment) -> bool:
    """Whether the table cared: it was named, called for, paid for or made hard."""
    is_hard = isinstance(result, Attempt) and result.need > 1
    asked = moment.entry.find(Answered) or moment.entry.find(PowerUsed)
    return bool(result.label or asked or is_hard or spent_in(moment).total)


def one(result: Result, moment: Moment) -> Beat:
    name = moment.name(result.who)
    message = _outcome(result, moment.number) if isinstance(result, Attempt) else _defence(result)
    text = _(message, name=name, skill=skill(result), successes=labels.successes(result.successes))
    if used := moment.entry.find(PowerUsed):
        text = paragraph(_("{name} calls on {power}.", name=name, power=used.power), text)
    if result.label:
        text = labelled(capitalised(result.label), text)
    text = paragraph(text, cost(moment, result.who))
    return Beat(Kind.ROLL, moment.number, text, (result.who,), roll=roll_of(moment))


def folded(run: Sequence[Moment]) -> Beat:
    first, tests = run[0], [test for moment in run for test in moment.entry.all(Tested)]
    won = [test.who for test in tests if test.outcome is Outcome.SUCCESS]
    lost = [test.who for test in tests if test.outcome is Outcome.FAILURE]
    text = paragraph(
        said_of("{names} makes it.", "{names} make it.", first, won),
        said_of("{names} falls short.", "{names} fall short.", first, lost),
    )
    subject = capitalised(tests[0].label) or _("A test of {skill}", skill=skill(tests[0]))
    return Beat(Kind.EVENT, first.number, labelled(subject, text), (*won, *lost), also=others(run))


def skill(result: Result) -> str:
    return result.pool.skill or result.pool.shares[0].name


def _outcome(attempt: Attempt, seed: int) -> str:
    won, spare = attempt.outcome is Outcome.SUCCESS, attempt.successes - attempt.need
    if not attempt.label:
        if won:
            return varied(
                seed,
                N_("{name} passes a test of {skill}."),
                N_("{name} relies on {skill}, and it works."),
            )
        return varied(
            seed, N_("{name} fails a test of {skill}."), N_("{name} relies on {skill}, in vain.")
        )
    if won and spare > 1:
        return varied(seed, N_("{name} succeeds with ease."), N_("{name} makes light work of it."))
    if won:
        return varied(seed, N_("{name} succeeds."), N_("{name} pulls it off."))
    if attempt.successes and spare == -1:
        return N_("{name} comes close, but fails.")
    return varied(seed, N_("{name} fails."), N_("{name} does not manage it."))


def _defence(defence: Result) -> str:
    if defence.successes:
        return N_("{name} defends, with {successes}.")
    return N_("{name} tries to defend, in vain.")
