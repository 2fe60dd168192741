"""Dystopie tests that the GM asks for: `call` and `answer`."""

from msgspec.structs import replace

from greffe.cli.terminal.dystopie.points import PointOptions
from greffe.cli.terminal.dystopie.rolls import Need, Power, TestOptions, power_named
from greffe.cli.terminal.parsing.parameters import Dice, Who, faces
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.campaign.calls import Call, called_in, open_call
from greffe.domain.dystopie.rolls import RollTest
from greffe.projections.text.language import N_
from greffe.replays.application.scope import Scope

verbs = Verbs()


@verbs.recording(
    "call",
    N_("Ask a PC for a test, and fix its terms before the dice."),
    "call kade agilite tir --need 2 --edge",
    number="--need",
    for_all=True,
)
def call(scope: Scope, who: Who, terms: TestOptions, need: Need = 1) -> Order:
    return Call(RollTest(**terms.by(scope, who), need=need))


@verbs.recording(
    "answer", N_("Make the test that the GM called for."), "answer kade --corpus 1", number="--dice"
)
def answer(
    scope: Scope, who: Who, spent: PointOptions, dice: Dice = None, power: Power = None
) -> Order:
    entry = open_call(scope.table, scope.who(who))
    test: RollTest = called_in(scope.entry(entry))
    return replace(
        test, call=entry, dice=faces(dice), points=spent.points(), power=power_named(scope, power)
    )
