"""Settling doubts: `audit` and `verify`."""

from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.lookup import inner_order, supposed_roll
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.parameters import EntryNumber, ForGm, option
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.projections.text.language import N_, _, labelled
from greffe.projections.text.lines import section
from greffe.replays.application.audits import Failed, fingerprint_in
from greffe.replays.errors import UnreadableLog

verbs = Verbs()


@verbs.reading(
    "audit",
    N_("Explain an entry, decide it again, and say what is proved."),
    'audit 12 --instead "roll theo physique --dd 9 --bonus 1"',
)
def audit(
    context: Context,
    entry: EntryNumber,
    instead: Annotated[
        str | None,
        option(
            "--instead", "COMMAND", N_("What the same dice would have given with this command.")
        ),
    ] = None,
    gm: ForGm = False,
) -> Reply:

    view = context.view(gm)
    if isinstance(report := view.audit(entry), Failed):
        return Reply.of(report, report.failure)
    if instead is None:
        return Reply.of(report)
    supposed = view.instead(
        entry, lambda scope: supposed_roll(inner_order(scope, words.split(instead)))
    )
    heading = labelled(_("Instead, recording nothing"), instead)
    return Reply(
        report.keys() | {"instead": supposed.keys()},
        [*report.lines(), *section(heading, supposed.lines())],
    )


@verbs.reading("verify", N_("Check the whole log: its chain, dice, seals and rules."), "verify")
def verify(
    context: Context,
    fingerprint: Annotated[
        str | None,
        option(
            "--fingerprint", "HEX", N_("One that a player kept, or its first 16 digits or more.")
        ),
    ] = None,
) -> Reply:
    if (kept := "" if fingerprint is None else fingerprint_in(fingerprint)) is None:
        raise UsageError(_("A fingerprint has 64 digits from 0 to f. Give the first 16 at least."))
    try:
        found = context.view().verify(kept)
    except UnreadableLog as error:
        found = Failed.unreadable(error)
    return Reply.of(found, found.failure if isinstance(found, Failed) else None)
