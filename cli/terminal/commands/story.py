"""What happens at any table, whatever the game: marks and secrets."""

import re
from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.terminal.commands.characters import Open
from greffe.cli.terminal.parsing.parameters import Reason, Text, Who, argument, option, whole_number
from greffe.cli.terminal.parsing.references import EntryOrNote, entry_number, note_number
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.basics import names
from greffe.domain.basics.notices import Noun
from greffe.domain.campaign.counters import MoveCounter
from greffe.domain.campaign.marks import Mark, Unmark
from greffe.domain.character import Duration, Unit
from greffe.domain.log.entry import Command
from greffe.projections.text.language import N_, _
from greffe.replays.actions.action import Several
from greffe.replays.actions.characters import IntroduceAdversaries
from greffe.replays.actions.notebook import RevealNote
from greffe.replays.actions.seals import OpenSeal
from greffe.replays.application.scope import Scope

verbs = Verbs()


@verbs.recording(
    "introduce",
    N_("Bring secret adversaries to the table."),
    N_('introduce baron --as "The Stranger"'),
    secret=True,
)
def introduce(
    scope: Scope,
    who: Annotated[
        list[str], argument("ADVERSARY", N_("One added with --npc --secret, or a whole group."))
    ],
    alias: Annotated[
        str | None,
        option(
            "--as",
            "ALIAS",
            N_("The name that players get. The real one and its description stay secret."),
        ),
    ] = None,
    about: Annotated[
        str | None, option("--about", "TEXT", N_("A description, which players see."))
    ] = None,
    open: Open = False,
) -> Order:
    return IntroduceAdversaries(scope.hidden.introduced(who), alias, about, open)


@verbs.recording("mark", N_("Put a free condition on a sheet."), N_('mark theo "soaked through"'))
def mark(
    scope: Scope,
    who: Who,
    text: Text,
    rounds: Annotated[
        int | None,
        option("--rounds", "N", N_("It lapses after its bearer's next N turns in a fight.")),
    ] = None,
    scenes: Annotated[
        int | None, option("--scenes", "N", N_("It lapses after N scenes, this one included."))
    ] = None,
) -> Order:
    if rounds is not None and scenes is not None:
        raise UsageError(_("Give only one of: {options}.", options="--rounds, --scenes"))
    count, unit = (scenes, Unit.SCENES) if rounds is None else (rounds, Unit.ROUNDS)
    lasts = None if count is None else Duration(count, unit)
    return _each([Mark(one, text, lasts) for one in scope.group([who], scope.party)])


@verbs.recording("unmark", N_("Take a condition off a sheet."), N_("unmark theo soaked"))
def unmark(scope: Scope, who: Who, text: Annotated[str, argument("MARK")]) -> Order:
    group = [scope.table.characters[one] for one in scope.group([who], scope.party)]
    bearers = [one for one in group if names.fit(text, one.marks)] or group
    return _each([Unmark(one.id, names.pick(text, one.marks, Noun.MARK)) for one in bearers])


def _each(commands: list[Command]) -> Order:
    return Several(tuple(commands)) if commands[1:] else commands[0]


@verbs.recording(
    "counter",
    N_("Count money, experience or ammunition on a sheet."),
    N_('counter ada shillings +3 --why "a day\'s work"'),
    rest="--why",
)
def counter(
    scope: Scope,
    who: Who,
    name: Annotated[str, argument("NAME")],
    change: Annotated[str, argument("CHANGE", N_("+N adds, -N takes away, and =N sets."))],
    why: Reason = None,
) -> Order:
    if re.search("[0-9][,. ][0-9]", change):
        raise UsageError(_("Write a whole number with no comma, point or space in it, as +1000."))
    sets = change.startswith("=")
    amount = whole_number(change.removeprefix("="))
    if amount is None or change.strip().isdecimal():
        raise UsageError(_("Write +3 to add, -3 to take away, or =3 to set the counter."))
    return MoveCounter(scope.who(who), name, amount, sets, why or "")


@verbs.recording(
    "reveal", N_("Open the seal of an entry, for good, or make a secret note public."), "reveal 31"
)
def reveal(scope: Scope, what: EntryOrNote) -> Order:
    if (number := note_number(what)) is not None:
        return RevealNote(number)
    return OpenSeal(entry_number(what))
