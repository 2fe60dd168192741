"""The tables of Hyde 1888, as a GM wants them at hand."""

from collections.abc import Sequence

from greffe.domain.hyde import state
from greffe.domain.hyde.sheet import RANKS
from greffe.domain.hyde.state import HydeTable
from greffe.projections.hyde import labels
from greffe.projections.text.language import _

_TOTALS = ("≤ 5", "6–8", "9–10", "11–14", "≥ 15")


def tables(table: HydeTable) -> list[tuple[str, Sequence[tuple[str, str]]]]:
    outcomes = list(zip(_TOTALS, map(labels.outcome, labels.OUTCOMES), strict=True))
    target = _("To reach it is at least a partial success. To miss it is at best a failure.")
    edge = _("Throw three dice, and keep the best two. With a disadvantage, the worst two.")
    ranks = [(f"{span[0]}–{span[-1]}", rank.title()) for rank, span in RANKS.items()]
    return [
        (
            _("A test: two dice and a trait"),
            [*outcomes, (_("Difficulty"), target), (_("Advantage"), edge)],
        ),
        (_("Emotion gauge"), _gauge(table)),
        (_("As Hyde"), _hyde(table)),
        (
            _("Adversaries, by the sum of their traits"),
            [*ranks, (_("Défense"), _("The three traits, and gear."))],
        ),
    ]


def _gauge(table: HydeTable) -> list[tuple[str, str]]:
    rows = [
        ("+1", _("A charged Mental test fails."), True),
        ("+1", _("A critical failure."), state.CRITICAL_FAILURE_RAISES.on(table)),
        ("+1", _("A partial success."), state.PARTIAL_RAISES.on(table)),
        ("+1", _("Someone else in the scene becomes Hyde."), True),
        ("+2", _("A Joker: once a scene, one die is thrown again."), True),
        ("−1", _("A deliberate act against the trigger."), True),
        ("−2", _("A moment of shared humanity, or the end of a chapter."), True),
        ("−2", _("A critical success before a vision of Jekyll, once a scenario."), True),
    ]
    return [(change, cause) for change, cause, applies in rows if applies]


def _hyde(table: HydeTable) -> list[tuple[str, str]]:
    after = state.GAUGE_AFTER_HYDE.on(table)
    return [
        (
            str(state.GAUGE_TOP),
            _("Hyde comes out, until the scene ends. The gauge is then {n}.", n=after),
        ),
        (_("Advantage"), _("On a charged test that is Physique, or in combat.")),
        (_("Disadvantage"), _("On every Social test.")),
        (
            _("Three acts"),
            _("Reveal one in the next scene, one later, and the last when it hurts most."),
        ),
    ]
