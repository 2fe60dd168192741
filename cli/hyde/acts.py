"""Hidden acts: `hide`, `reveal` and `acts`."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, cast

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.grammar.parameters import ForGm, SecretText, Who, argument, whole_number
from greffe.cli.grammar.verb import Verbs
from greffe.cli.output.reply import Reply
from greffe.domain.hyde.acts import HideAct, next_place, oldest_act, pace
from greffe.domain.hyde.state import HydeCharacter, HydeTable
from greffe.projections.hyde.sheets import acts_to_write, pace_of
from greffe.projections.text.language import N_, _, labelled
from greffe.projections.text.lines import Line, Tone
from greffe.replays.application.requests import OpenSeal, SealSecret, without_echo

verbs = Verbs()


@verbs.recording(
    "hide",
    N_("Write, under seal, an act that a character did as Hyde and forgot."),
    N_('hide ada "She crushed a black cat"'),
)
def hide(desk: Desk, who: Who, text: SecretText = None) -> Outcome:
    with without_echo():
        character = desk.table.player(desk.who(who))
    next_place(character)  # Refuse now, before the GM has typed the secret for nothing.
    return SealSecret(lambda seal: HideAct(seal, character.id), desk.text(text))


@verbs.recording(
    "reveal", N_("Bring a hidden act to light, or open any seal, for good."), "reveal ada"
)
def reveal(
    desk: Desk,
    what: Annotated[
        str, argument("WHO/N", N_("A character, for their oldest act, or a sealed entry's number."))
    ],
) -> Outcome:
    if (entry := whole_number(what)) is not None:
        return OpenSeal(entry)
    return OpenSeal(oldest_act(cast(HydeCharacter, desk.character(what))))


@verbs.reading("acts", N_("List the hidden acts and those that came to light."), "acts --gm")
def acts(desk: Desk, gm: ForGm = False) -> Outcome:
    table = cast(HydeTable, desk.table)
    screen = desk.campaign.screen if gm else None
    marked = [character for character in table.characters.values() if character.transformation]
    texts = {n: screen.kept(n).secret for c in marked for n in c.seals} if screen else {}
    keys = {"characters": map(partial(_keys, table, texts), marked)}
    lines = [line for character in marked for line in _lines(table, texts, character, gm)]
    return Reply(keys, lines or [Line(_("Nobody has been Hyde yet."))])


def _keys(table: HydeTable, texts: dict[int, str], character: HydeCharacter) -> dict[str, object]:
    hidden = [
        {"entry": act.entry, "place": act.place}
        | ({"text": texts[act.entry], "pace": pace(table, act).name.lower()} if texts else {})
        for act in character.hidden_acts
    ]
    return {
        "name": character.name,
        "sealed": hidden,
        "revealed": character.revealed_acts,
        "to_write": character.acts_to_write,
    }


def _lines(
    table: HydeTable, texts: dict[int, str], character: HydeCharacter, gm: bool
) -> Iterator[Line]:
    yield Line(character.name, Tone.HEADING)
    for text in character.revealed_acts:
        yield Line(labelled(_("Came to light"), text), margin="")
    for act in character.hidden_acts:
        if gm:
            yield Line(labelled(pace_of(table, act), texts[act.entry]), Tone.SECRET, margin="GM")
        else:
            yield Line(
                _("Still hidden (sealed in entry {entry})", entry=act.entry), Tone.QUIET, margin=""
            )
    if gm and character.acts_to_write:
        yield Line(acts_to_write(character.acts_to_write), Tone.WARNING, margin="GM")
