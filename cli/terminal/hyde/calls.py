"""Hyde 1888 tests that the GM asks for: `call` and `answer`."""

from msgspec.structs import replace

from greffe.cli.terminal.hyde.rolls import Circumstances, TraitName, roll
from greffe.cli.terminal.parsing.parameters import Dice, Label, Who, faces
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.campaign.calls import Call, called_in, open_call
from greffe.domain.hyde.rolls import RollTest
from greffe.projections.text.language import N_
from greffe.replays.application.scope import Scope

verbs = Verbs()


@verbs.recording(
    "call",
    N_("Ask a PC for a test, and fix its terms before the dice."),
    N_('call ada mental --dd 9 --charged --for "keep calm"'),
    number="--dd",
    rest="--vs",
    for_all=True,
)
def call(scope: Scope, who: Who, trait: TraitName, test: Circumstances, label: Label = "") -> Order:
    return Call(roll(scope, who, trait, test, label=label))


@verbs.recording("answer", N_("Make the test that the GM called for."), "answer ada --dice 3,4")
def answer(scope: Scope, who: Who, dice: Dice = None) -> Order:
    entry = open_call(scope.table, scope.who(who))
    test: RollTest = called_in(scope.entry(entry))
    return replace(test, call=entry, dice=faces(dice))
