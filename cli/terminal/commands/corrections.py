"""Putting things right, and arguing about them."""

from typing import Annotated

from greffe.cli.terminal.dispatch.lookup import inner_order, look_up, numbered
from greffe.cli.terminal.parsing.options import option_named
from greffe.cli.terminal.parsing.parameters import (
    By,
    EntryNumber,
    Reason,
    Text,
    argument,
    flag,
    one_of,
)
from greffe.cli.terminal.parsing.texts import Order, Unwritten
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.campaign.mending.disputes import Dispute, Verdict
from greffe.projections.text.language import N_
from greffe.replays.actions.corrections import Amend, Strike, Undo
from greffe.replays.application.scope import Scope

verbs = Verbs()


@verbs.recording(
    "undo",
    N_("Void an entry of this session, or the last command. Repeat to go further back."),
    N_('undo 12 --why "wrong character"'),
)
def undo(
    scope: Scope,
    entry: Annotated[int | None, argument("N", N_("The last command if left out."))] = None,
    why: Reason = None,
    earlier: Annotated[
        bool, flag("--earlier", N_("Just after unseat, void the command before it."))
    ] = False,
) -> Order:
    return Undo(entry, why or "", earlier)


@verbs.recording(
    "amend",
    N_(
        "Replace entry N, or the last command, with another of its kind. Everyone keeps their dice."
    ),
    "amend 12 roll ada mental --bonus 1",
    wraps=True,
)
def amend(scope: Scope, command: Annotated[list[str], argument("[N] COMMAND")]) -> Order:
    entry, command = numbered(command)
    order = inner_order(scope.amending(entry), command)
    if isinstance(order, Unwritten):
        return Unwritten(order.from_input, lambda text: Amend(order.written(text), entry))
    verb, words = look_up(scope.amending(entry), command)
    options = (option_named(verb, word) for word in words if word.startswith("-"))
    labelled = any(option and "--for" in option.opts for option in options)
    return Amend(order, entry, keeps_label=not labelled)


@verbs.recording(
    "strike",
    N_("Take back a note, or an entry that is already undone, for good: no undo brings it back."),
    "strike 12",
)
def strike(scope: Scope, entry: EntryNumber) -> Order:
    return Strike(entry)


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
    return Verdict(entry, one_of(ruling, ("upheld", "overturned"), "verdict") == "upheld", text)
