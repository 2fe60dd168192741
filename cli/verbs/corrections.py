"""Putting things right, and arguing about them."""

from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.dispatch.runner import inner_command
from greffe.cli.grammar.parameters import By, EntryNumber, Reason, Text, argument, one_of
from greffe.cli.grammar.verb import Verbs
from greffe.domain.campaign.corrections import Undo
from greffe.domain.campaign.disputes import Dispute, Verdict
from greffe.projections.text.language import N_

verbs = Verbs()

_RULINGS = {"upheld": True, "overturned": False, "maintenu": True, "infirmé": False}


@verbs.recording(
    "undo",
    N_("Void the last command and all that it caused. Repeat to go further back."),
    N_('undo --why "wrong character"'),
)
def undo(desk: Desk, why: Reason = "") -> Outcome:
    return Undo(why)


@verbs.recording(
    "amend",
    N_("Replace the last command with another of its kind, keeping its dice."),
    "amend roll ada mental --bonus 1",
    wraps=True,
)
def amend(desk: Desk, command: Annotated[list[str], argument("COMMAND")]) -> Outcome:
    desk.amending = True
    return inner_command(desk, command)(desk)


@verbs.recording(
    "dispute",
    N_("Record that a player disputes an entry."),
    N_('dispute 12 "My rope should count" --by Theo'),
)
def dispute(desk: Desk, entry: EntryNumber, text: Text, by: By = "") -> Outcome:
    return Dispute(entry, text, by)


@verbs.recording(
    "verdict",
    N_("Record the GM's ruling on a dispute."),
    N_('verdict 12 overturned "The rope counts"'),
)
def verdict(
    desk: Desk,
    entry: EntryNumber,
    ruling: Annotated[str, argument("upheld|overturned", N_("upheld: the entry stands."))],
    text: Text,
) -> Outcome:
    return Verdict(entry, one_of(ruling, _RULINGS, "verdict"), text)
