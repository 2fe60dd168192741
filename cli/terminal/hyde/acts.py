"""Hidden acts: `hide`, `reveal` and `acts`."""

from functools import partial
from typing import Annotated, cast

from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.parameters import ForGm, SecretText, Who, argument, whole_number
from greffe.cli.terminal.parsing.references import note_number
from greffe.cli.terminal.parsing.texts import Order, with_text
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.basics import names
from greffe.domain.hyde.acts import next_place, oldest_act
from greffe.domain.hyde.state import HydeCharacter, HydeTable
from greffe.projections.text.language import N_
from greffe.replays.actions.hyde import Hide
from greffe.replays.actions.notebook import RevealNote
from greffe.replays.actions.seals import OpenSeal
from greffe.replays.application.hidden_names import without_echo
from greffe.replays.application.scope import Scope

verbs = Verbs()


@verbs.recording(
    "hide",
    N_("Write, under seal, an act that a character did as Hyde and forgot."),
    N_('hide ada "She crushed a black cat"'),
    secret=True,
)
def hide(scope: Scope, who: Who, text: SecretText = None) -> Order:
    with without_echo():
        character = scope.table.player(scope.who(who))
    next_place(character)  # Refuse now, before the GM has typed the secret for nothing.
    return with_text(text, partial(Hide, character.id))


@verbs.recording(
    "reveal", N_("Bring a hidden act or a secret note to light, or open any seal."), "reveal ada"
)
def reveal(
    scope: Scope,
    what: Annotated[
        str,
        argument(
            "WHO/N/SN",
            N_("A character, for their oldest act; a sealed entry; or a secret note, as S3."),
        ),
    ],
) -> Order:
    if (entry := whole_number(what)) is not None:
        return OpenSeal(entry)
    fit = names.fit(what, (character.name for character in scope.table.characters.values()))
    if fit < names.WHOLE_WORDS and (number := note_number(what)) is not None:
        return RevealNote(number)
    return OpenSeal(oldest_act(cast(HydeCharacter, scope.character(what))))


@verbs.reading("acts", N_("List the hidden acts and those that came to light."), "acts --gm")
def list_acts(context: Context, gm: ForGm = False) -> Reply:
    from greffe.projections.hyde.acts import acts

    view = context.view(gm)
    return Reply.of(acts(cast(HydeTable, view.table), view.secrets))
