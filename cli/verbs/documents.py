"""What is handed out: `recap` and `export`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.parameters import ForGm, SessionNumber, flag, not_both, one_of, option
from greffe.cli.grammar.verb import Verbs
from greffe.cli.output import terminal
from greffe.cli.output.reply import Reply
from greffe.cli.output.results import with_warnings
from greffe.cli.verbs.reading import asides_for, with_progress
from greffe.domain.basics import names
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.table import AnyCharacter, AnyTable
from greffe.projections import screen
from greffe.projections.episodes.episode import Episode
from greffe.projections.text.language import N_, _, spoken
from greffe.projections.text.lines import Line
from greffe.replays.application import exports
from greffe.replays.errors import GreffeError
from greffe.replays.storage import files

if TYPE_CHECKING:
    from greffe.projections.recap.model import Recap

F = TypeVar("F", bound=str)

verbs = Verbs()

RECAP_FORMATS: Mapping[str, exports.RecapFormat] = {
    "md": "md",
    "html": "html",
    "pdf": "pdf",
    "discord": "discord",
}
_RECAP_EXTENSIONS: Mapping[str, exports.RecapFormat] = {
    **RECAP_FORMATS,
    "htm": "html",
    "markdown": "md",
    "txt": "md",
}
_EXPORT_FORMATS = {"log": "log", "csv": "csv", "sqlite": "sqlite"}
_EXPORT_EXTENSIONS = {
    "jsonl": "log",
    "csv": "csv",
    "sqlite": "sqlite",
    "sqlite3": "sqlite",
    "db": "sqlite",
}
_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t"}


@verbs.other(
    "recap", N_("Tell the story of a session, or of the campaign."), "recap 1 -o recap.html"
)
def recap(
    desk: Desk,
    session: SessionNumber = None,
    everything: Annotated[bool, flag("--all", N_("The whole campaign."))] = False,
    form: Annotated[
        str | None,
        option("--format", "|".join(RECAP_FORMATS), N_("Else the extension of -o decides, or md.")),
    ] = None,
    reader: Annotated[
        str | None, option("--for", "WHO", N_("Add this character's whispers and own thread."))
    ] = None,
    gm: ForGm = False,
    output: Annotated[
        Path | None, option("--output -o", "FILE", N_("Write it to this file."))
    ] = None,
) -> Outcome:
    if everything and session is not None:
        raise UsageError(_("Give a session's number or --all, not both."))
    output = None if output == Path("-") else output
    chosen = _format(form, output, RECAP_FORMATS, _RECAP_EXTENSIONS) if form or output else "md"
    if chosen == "pdf" and output is None:
        raise UsageError(_("A PDF needs a file. Add: -o recap.pdf"))
    story = recap_of(desk, "all" if everything else session, reader, gm)
    keys: dict[str, object] = {
        "format": chosen,
        "session_numbers": [s.episode.session for s in story.stories],
    }
    if chosen == "discord":
        from greffe.projections.recap import discord

        keys["messages"] = messages = discord.messages(story)
        document: str | bytes = discord.joined(messages)
    else:
        document = exports.render(story, chosen)
    if output is None:
        return Reply(keys | {"text": document}, document=str(document))
    exports.write_document(desk.book, output, document, private=gm)
    return Reply(keys | {"file": output}, [_wrote(output, gm)])


def recap_of(
    desk: Desk, session: int | Literal["all"] | None, who: str | None, gm: bool
) -> "Recap":
    from greffe.projections.recap.compose import Reader, compose

    not_both(for_=who, gm=gm)
    history = desk.history
    episode = (
        None
        if session == "all"
        else Episode(history, history.sessions if session is None else session)
    )
    reader = Reader(asides_for(desk, gm), is_gm=gm)
    if who is not None:
        kept = desk.campaign.screen
        character = _player(who, history.now, episode.table if episode else history.now)
        reader = Reader(partial(screen.whispers, kept, to=character.id), character)
    if episode:
        return compose(history, [episode], reader)
    with with_progress(history) as sessions:
        return compose(history, sessions, reader)


@verbs.other(
    "export",
    N_("Write the players' log, the rolls as CSV, or a database to query."),
    "export --format log -o table.jsonl",
)
def export(
    desk: Desk,
    output: Annotated[Path, option("--output -o", "FILE", N_("Write it to this file."))],
    form: Annotated[
        str | None,
        option("--format", "|".join(_EXPORT_FORMATS), N_("Else the extension of -o decides.")),
    ] = None,
    gm: ForGm = False,
    delimiter: Annotated[
        str | None,
        option(
            "--delimiter",
            "|".join(_DELIMITERS),
            N_("For CSV. A comma in English, a semicolon in French, as Excel expects."),
        ),
    ] = None,
) -> Outcome:
    if output == Path("-"):
        raise UsageError(_("An export needs a file. Give its name after -o."))
    chosen = _format(form, output, _EXPORT_FORMATS, _EXPORT_EXTENSIONS)
    if chosen == "log" and gm:
        raise GreffeError(
            "secret_log", _("The players' log never holds secrets. Leave out --gm, or use: backup")
        )
    history, asides = desk.history, asides_for(desk, gm)
    warnings = []
    with files.replacing(output, desk.path, private=gm) as draft:
        if chosen == "log":
            with draft.open("wb") as file, terminal.progress(history.head) as advance:
                exports.copy_log(history, file, advance)
            warnings = _notes_left_in(sorted(exports.withdrawn_notes(history)))
        elif chosen == "csv":
            secret = partial(screen.secret_roll, desk.campaign.screen) if gm else None
            with with_progress(history) as sessions:
                exports.write_rolls(draft, sessions, _delimiter(delimiter), secret)
        else:
            with with_progress(history) as sessions:
                exports.write_database(draft, output, sessions, asides if gm else None)
    keys: dict[str, object] = {"format": chosen, "file": output, "entries": history.head}
    keys["fingerprint"] = history.fingerprint(history.head)
    return with_warnings(keys, [_wrote(output, gm)], warnings)


def _player(typed: str, now: AnyTable, then: AnyTable) -> AnyCharacter:
    """A player character, by their name of today or of the session."""
    known_now = names.best(typed, ((c.name, c) for c in now.characters.values()))
    character: AnyCharacter = (now if known_now else then).named(typed)
    if not character.is_player:
        raise Refusal(Why.ADVERSARY, name=character.name)
    return character


def _format(
    asked: str | None, output: Path | None, formats: Mapping[str, F], extensions: Mapping[str, F]
) -> F:
    if asked is not None:
        return one_of(asked, formats, "--format")
    if output is None or (form := extensions.get(output.suffix[1:].lower())) is None:
        choices = "|".join(formats)
        raise UsageError(
            _("The file's extension names no format. Add: --format {choices}", choices=choices)
        )
    return form


def _delimiter(asked: str | None) -> str:
    if asked is None:
        return ";" if spoken() == "fr" else ","
    return asked if asked in _DELIMITERS.values() else one_of(asked, _DELIMITERS, "--delimiter")


def _notes_left_in(entries: list[int]) -> list[tuple[str, str]]:
    listed = ", ".join(map(str, entries[:20])) + ", …" * (len(entries) > 20)
    message = _(
        "The log carries the text of notes that were undone, amended or retracted (entries:"
        " {entries}). Read them before you send it.",
        entries=listed,
    )
    return [("withdrawn_notes", message)] if entries else []


def _wrote(path: Path, gm: bool) -> Line:
    return Line(
        _("Wrote {path}. It holds the GM's secrets.", path=path)
        if gm
        else _("Wrote {path}.", path=path)
    )
