"""The Emotion gauge and the Hyde form, without dice."""

from typing import Annotated

from greffe.cli.terminal.parsing.parameters import Fixes, Group, Reason, Text, Who, argument
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.hyde import emotions, form
from greffe.projections.text.language import N_
from greffe.replays.application.scope import Scope

verbs = Verbs()

Steps = Annotated[int, argument("STEPS", N_("1 if left out."))]


@verbs.recording(
    "up", N_("Raise a gauge, by the GM's ruling."), N_('up ada 2 --why "a long day"'), rest="--why"
)
def up(scope: Scope, who: Who, steps: Steps = 1, why: Reason = None, fixes: Fixes = None) -> Order:
    return emotions.Up(scope.who(who), steps, why or "", fixes)


@verbs.recording(
    "down",
    N_("Lower a gauge, by the GM's ruling."),
    N_('down ada --why "a quiet hour"'),
    rest="--why",
)
def down(
    scope: Scope, who: Who, steps: Steps = 1, why: Reason = None, fixes: Fixes = None
) -> Order:
    return emotions.Down(scope.who(who), steps, why or "", fixes)


@verbs.recording(
    "resist",
    N_("Record a deliberate act against the trigger: −1."),
    N_('resist ada "She shields her enemy"'),
)
def resist(scope: Scope, who: Who, text: Text) -> Order:
    return emotions.Resist(scope.who(who), text)


@verbs.recording(
    "humanity",
    N_("Record a moment of shared humanity: −2. All in the scene, unless some are named."),
    "humanity ada theo",
)
def humanity(scope: Scope, group: Group = None) -> Order:
    return emotions.ShareHumanity(scope.group(group, scope.party))


@verbs.recording("prolong", N_("Keep a character Hyde for a second scene."), "prolong ada")
def prolong(scope: Scope, who: Who) -> Order:
    return form.Prolong(scope.who(who))


@verbs.recording("revert", N_("End the Hyde form early."), "revert ada")
def revert(scope: Scope, who: Who) -> Order:
    return form.Revert(scope.who(who))
