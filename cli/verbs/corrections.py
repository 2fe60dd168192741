"""Putting things right, and arguing about them."""

from typing import Annotated

from greffe.cli.dispatch.lookup import inner_order
from greffe.cli.grammar.parameters import By, EntryNumber, Reason, Text, argument, one_of
from greffe.cli.grammar.texts import Order, Unwritten
from greffe.cli.grammar.verb import Verbs
from greffe.domain.campaign.corrections import Undo
from greffe.domain.campaign.disputes import Dispute, Verdict
from greffe.projections.text.language import N_
from greffe.replays.application.requests import Amendment
from greffe.replays.application.scope import Scope

verbs = Verbs()

_RULINGS = {"upheld": True, "overturned": False, "maintenu": True, "infirmé": False}


@verbs.recording(
    "undo",
    N_("Void the last command and all that it caused. Repeat to go further back."),
    N_('undo --why "wrong character"'),
)
def undo(scope: Scope, why: Reason = "") -> Order:
    return Undo(why)


@verbs.recording(
    "amend",
    N_("Replace the last command with another of its kind, keeping its dice."),
    "amend roll ada mental --bonus 1",
    wraps=True,
)
def amend(scope: Scope, command: Annotated[list[str], argument("COMMAND")]) -> Order:
    order = inner_order(scope.amending(), command)
    if isinstance(order, Unwritten):
        return Unwritten(order.from_input, lambda text: Amendment(order.written(text)))
    return Amendment(order)


@verbs.recording(
    "dispute",
    N_("Record that a player disputes an entry."),
    N_('dispute 12 "My rope should count" --by Theo'),
)
def dispute(scope: Scope, entry: EntryNumber, text: Text, by: By = "") -> Order:
    return Dispute(entry, text, by)


@verbs.recording(
    "verdict",
    N_("Record the GM's ruling on a dispute."),
    N_('verdict 12 overturned "The rope counts"'),
)
def verdict(
    scope: Scope,
    entry: EntryNumber,
    ruling: Annotated[str, argument("upheld|overturned", N_("upheld: the entry stands."))],
    text: Text,
) -> Order:
    return Verdict(entry, one_of(ruling, _RULINGS, "verdict"), text)
