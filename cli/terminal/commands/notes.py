"""Notes, public or in the GM's notebook, and the brief that a session starts from."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.parameters import (
    ForGm,
    SecretText,
    Text,
    argument,
    flag,
    not_both,
    option,
)
from greffe.cli.terminal.parsing.references import EntryOrNote, entry_number, note_number
from greffe.cli.terminal.parsing.texts import Order, with_text
from greffe.cli.terminal.parsing.verb import OptionGroup, Verbs
from greffe.domain.basics import limits
from greffe.domain.campaign.notes import Genre, Note, Retract
from greffe.projections.text.language import N_, _
from greffe.replays.actions.corrections import Reword
from greffe.replays.actions.notebook import NoteSecretly, RetractNote, RewordNote, SendWhisper
from greffe.replays.application.hidden_names import without_echo
from greffe.replays.application.scope import Scope

verbs = Verbs()


class Secrecy(OptionGroup, frozen=True, kw_only=True):
    secret: Annotated[bool, flag("--secret", N_("For the GM alone."))] = False
    to: Annotated[
        list[str] | None, option("--to", "WHO", N_("A whisper, for this character's recap alone."))
    ] = None
    about: Annotated[
        str | None, option("--about", "WHO", N_("Whom the secret is about, even if still hidden."))
    ] = None
    scene: Annotated[
        str | None,
        option("--scene", "TITLE", N_("The scene that it is for. A whisper waits there, unsent.")),
    ] = None


@verbs.recording(
    "note",
    N_("Write story for the recap: public, secret or whispered."),
    N_('note "Who goes there?" --quote theo'),
)
def note(
    scope: Scope,
    text: SecretText = None,
    quote: Annotated[str | None, option("--quote", "WHO", N_("The character who says it."))] = None,
    *,
    secrecy: Secrecy,
    session: Annotated[
        int | None, option("--session", "K", N_("Add it to a past session."))
    ] = None,
    after: Annotated[
        int | None, option("--after", "N", N_("The story tells it just after this entry."))
    ] = None,
    picture: Annotated[
        Path | None, option("--picture", "FILE", N_("A picture. The text may then be left out."))
    ] = None,
    letter: Annotated[bool, flag("--letter", N_("Show the text as a letter."))] = False,
    memory: Annotated[
        str | None, option("--memory", "WHO", N_("It is this character's memory of the session."))
    ] = None,
) -> Order:
    not_both(secret=secrecy.secret, to=secrecy.to or None)
    if memory is not None:
        if secrecy != Secrecy() or letter or (quote, after, picture) != (None, None, None):
            raise UsageError(_("A memory is public words alone. It takes no option but --session."))
        kept = Note("", scope.table.player(scope.who(memory)).id, session, genre=Genre.MEMORY)
        return with_text(text, lambda text: replace(kept, text=text))
    private = secrecy.secret or secrecy.to
    if not private and (secrecy.about, secrecy.scene) != (None, None):
        raise UsageError(_("--about and --scene are for the notebook. Add --secret or --to."))
    if private and after is not None:
        raise UsageError(_("--after is for a public note. A secret one stays where it is written."))
    with without_echo() if private else nullcontext():
        speaker = None if quote is None else scope.who(quote)
        listeners = scope.table.each_once(scope.group(secrecy.to))
    shown, genre = scope.picture(picture) or "", Genre.LETTER if letter else None
    if shown and text is None:
        text = ""
    if not private:
        public = Note("", speaker, session, after, picture=shown, genre=genre)
        return with_text(text, lambda text: replace(public, text=text))
    to = tuple(scope.table.player(listener.id).id for listener in listeners)
    about = None if secrecy.about is None else scope.hidden.subject(secrecy.about)
    if secrecy.scene is not None:
        limits.check_name(secrecy.scene)
    secret = NoteSecretly("", speaker, to, session, about, secrecy.scene or "", shown, genre)
    return with_text(text, lambda text: replace(secret, text=text))


@verbs.recording(
    "summary",
    N_("Sum a session up in your own words. It opens that recap, and the next one recalls it."),
    N_('summary "The children fled the orphanage"'),
)
def summary(
    scope: Scope,
    text: Text,
    session: Annotated[
        int | None, option("--session", "K", N_("A past session. The latest if left out."))
    ] = None,
) -> Order:
    return with_text(text, lambda text: Note(text, session=session, summary=True))


@verbs.reading("notes", N_("List the secret notes and whispers."), "notes --gm --about ada")
def notes(
    context: Context,
    about: Annotated[
        str | None, option("--about", "WHO", N_("Only those about this character."))
    ] = None,
    gm: ForGm = False,
) -> Reply:
    if not gm:
        raise UsageError(_("The notebook is behind the screen. Add --gm to show it."))
    return Reply.of(context.view(gm).notes(about))


@verbs.recording("send", N_("Give a prepared whisper to its listeners alone."), "send S3")
def send(
    scope: Scope, what: Annotated[str, argument("SN", N_("A whisper that waits, as S3."))]
) -> Order:
    if (number := note_number(what)) is None:
        raise UsageError(_("Give the whisper's number, as S3. See: notes --gm"))
    return SendWhisper(number)


@verbs.recording(
    "reword",
    N_("Change a note, a title, a label or a reason, in its place."),
    N_('reword 12 "The vicar lies"'),
)
def reword(scope: Scope, what: EntryOrNote, text: SecretText = None) -> Order:
    if (number := note_number(what)) is None:
        return with_text(text, partial(Reword, entry_number(what)))
    return with_text(text, partial(RewordNote, number))


@verbs.recording("retract", N_("Take a note back from the players, at any time."), "retract 12")
def retract(scope: Scope, what: EntryOrNote) -> Order:
    if (number := note_number(what)) is not None:
        return RetractNote(number)
    return Retract(entry_number(what))


@verbs.reading(
    "brief", N_("Recall where play left off. For the GM, also what is still hidden."), "brief --gm"
)
def brief(context: Context, gm: ForGm = False) -> Reply:
    return Reply.of(context.view(gm).brief())
