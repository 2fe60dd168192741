"""The Emotion gauge and the Hyde form, without dice."""

from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.grammar.parameters import Group, Reason, Text, Who, argument
from greffe.cli.grammar.verb import Verbs
from greffe.domain.hyde import emotions, form
from greffe.projections.text.language import N_

verbs = Verbs()

Steps = Annotated[int, argument("STEPS", N_("1 if left out."))]


@verbs.recording("up", N_("Raise a gauge, by the GM's ruling."), N_('up ada 2 --why "a long day"'))
def up(desk: Desk, who: Who, why: Reason, steps: Steps = 1) -> Outcome:
    return emotions.Up(desk.who(who), steps, why)


@verbs.recording(
    "down", N_("Lower a gauge, by the GM's ruling."), N_('down ada --why "a quiet hour"')
)
def down(desk: Desk, who: Who, why: Reason, steps: Steps = 1) -> Outcome:
    return emotions.Down(desk.who(who), steps, why)


@verbs.recording(
    "resist",
    N_("Record a deliberate act against the trigger: −1."),
    N_('resist ada "She shields her enemy"'),
)
def resist(desk: Desk, who: Who, text: Text) -> Outcome:
    return emotions.Resist(desk.who(who), text)


@verbs.recording(
    "humanity",
    N_("Record a moment of shared humanity: −2. All in the scene, unless some are named."),
    "humanity ada theo",
)
def humanity(desk: Desk, group: Group = None) -> Outcome:
    return emotions.ShareHumanity(desk.group(group))


@verbs.recording("prolong", N_("Keep a character Hyde for a second scene."), "prolong ada")
def prolong(desk: Desk, who: Who) -> Outcome:
    return form.Prolong(desk.who(who))


@verbs.recording("revert", N_("End the Hyde form early."), "revert ada")
def revert(desk: Desk, who: Who) -> Outcome:
    return form.Revert(desk.who(who))
