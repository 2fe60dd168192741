"""What happens at any table, whatever the game: marks, free rolls and secrets."""

from typing import Annotated

from greffe.cli.grammar.parameters import (
    Dice,
    Label,
    Text,
    Who,
    argument,
    faces,
    flag,
    option,
)
from greffe.cli.grammar.references import EntryOrNote, entry_number, note_number
from greffe.cli.grammar.texts import Order
from greffe.cli.grammar.verb import Verbs
from greffe.domain.basics import names
from greffe.domain.basics.notices import Noun
from greffe.domain.campaign.characters import Mark, Unmark
from greffe.domain.campaign.free_dice import RollFreely
from greffe.projections.text.language import N_
from greffe.replays.application.adversaries import IntroduceAdversary
from greffe.replays.application.notebook import RevealNote
from greffe.replays.application.requests import (
    OpenSeal,
    RollSecretly,
)
from greffe.replays.application.scope import Scope

verbs = Verbs()


@verbs.recording(
    "introduce",
    N_("Bring a secret adversary to the table."),
    N_('introduce baron --as "The Stranger"'),
    secret=True,
)
def introduce(
    scope: Scope,
    who: Annotated[str, argument("ADVERSARY", N_("One added with --npc --secret."))],
    alias: Annotated[
        str | None,
        option("--as", "ALIAS", N_("The name that players get; the real one stays secret.")),
    ] = None,
) -> Order:
    return IntroduceAdversary(who, alias)


@verbs.recording("mark", N_("Put a free condition on a sheet."), N_('mark theo "soaked through"'))
def mark(scope: Scope, who: Who, text: Text) -> Order:
    return Mark(scope.who(who), text)


@verbs.recording("unmark", N_("Take a condition off a sheet."), N_("unmark theo soaked"))
def unmark(scope: Scope, who: Who, text: Annotated[str, argument("MARK")]) -> Order:
    character = scope.character(who)
    return Unmark(character.id, names.pick(text, character.marks, Noun.MARK))


@verbs.recording(
    "dice",
    N_("Make a free roll, in the open or under seal."),
    N_('dice 3d6kh2+1 --for "the weather"'),
)
def dice(
    scope: Scope,
    expression: Annotated[
        str, argument("EXPR", N_('Such as 2d6+1, d%, 3d6kh2, 4d6kl3 or "5d10<=7".'))
    ],
    secret: Annotated[bool, flag("--secret", N_("Leave only a seal on the table."))] = False,
    dice: Dice = None,
    label: Label = "",
    gm: Annotated[bool, flag("--gm", N_("Show a secret roll's result."))] = False,
) -> Order:
    if secret:
        return RollSecretly(expression, faces(dice), label, shown=gm)
    return RollFreely(expression, label, dice=faces(dice))


@verbs.recording(
    "reveal", N_("Open the seal of an entry, for good, or make a secret note public."), "reveal 31"
)
def reveal(scope: Scope, what: EntryOrNote) -> Order:
    if (number := note_number(what)) is not None:
        return RevealNote(number)
    return OpenSeal(entry_number(what))
