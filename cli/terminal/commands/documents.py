"""What is handed out: `recap` and `export`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, TypeVar, get_args

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing.parameters import (
    ForGm,
    SessionNumber,
    flag,
    not_both,
    one_of,
    option,
)
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.projections.text.language import N_, _, spoken
from greffe.replays.application import exports
from greffe.replays.application.player_recaps import recap_keys, write_for_each, wrote
from greffe.replays.application.view import View, Which
from greffe.replays.recording.results import warning_keys, warning_lines

F = TypeVar("F", bound=str)

verbs = Verbs()

RECAP_FORMATS: Sequence[exports.RecapFormat] = get_args(exports.RecapFormat)
_RECAP_EXTENSIONS: Mapping[str, exports.RecapFormat] = {
    **{form: form for form in RECAP_FORMATS},
    "htm": "html",
    "markdown": "md",
    "txt": "md",
}
_EXPORT_FORMATS: Sequence[exports.Format] = get_args(exports.Format)
_EXPORT_EXTENSIONS: Mapping[str, exports.Format] = {
    "jsonl": "log",
    "csv": "csv",
    "sqlite": "sqlite",
    "sqlite3": "sqlite",
    "db": "sqlite",
}
_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t"}


@verbs.other(
    "recap", N_("Tell the story of a session, or of the campaign."), N_("recap 1 -o recap.html")
)
def recap(
    context: Context,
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
    alone: Annotated[
        bool, flag("--story", N_("The story alone, with no dice or figures."))
    ] = False,
    each: Annotated[
        bool, flag("--each", N_("The shared recap and each player's own, in the folder of -o."))
    ] = False,
    output: Annotated[
        Path | None, option("--output -o", "FILE", N_("Write it to this file."))
    ] = None,
) -> Reply:
    if everything and session is not None:
        raise UsageError(_("Give a session's number or --all, not both."))
    which: Which = "all" if everything else session
    output = None if output == Path("-") else output
    if each:
        not_both(each=each, for_=reader, gm=gm)
        chosen = one_of(form, RECAP_FORMATS, "--format") if form else "html"
        if output is None:
            raise UsageError(_("--each writes several files. Name their folder after -o."))
        return Reply.of(
            write_for_each(context.application, which, chosen, output, story_only=alone)
        )
    chosen = _format(form, output, RECAP_FORMATS, _RECAP_EXTENSIONS) if form or output else "md"
    if chosen == "pdf" and output is None:
        raise UsageError(_("A PDF needs a file. Add: -o recap.pdf"))
    view = view_for(context, reader, gm, which)
    story = view.recap(which, story_only=alone)
    keys = recap_keys(story, chosen) | {"for": story.for_name or None}
    if chosen == "discord":
        from greffe.projections.recap.formats import discord

        keys["messages"] = messages = discord.messages(story)
        document: str | bytes = discord.joined(messages)
    else:
        document = exports.render(story, chosen)
    if output is None:
        return Reply(keys | {"text": document}, document=str(document))
    view.save(document, output)
    warnings = exports.print_warnings(story, chosen)
    lines = [wrote(output, story), *warning_lines(warnings)]
    return Reply(keys | {"file": output} | warning_keys(warnings), lines)


def view_for(context: Context, who: str | None, gm: bool, session: Which) -> View:
    """The view that `--for` or `--gm` asks for."""
    not_both(for_=who, gm=gm)
    if who is None:
        return context.view(gm)
    return context.application.view(context.view().seat(who, session), terminal.progress)


@verbs.other(
    "export",
    N_("Write the players' log, the rolls as CSV, or a database to query."),
    "export --format log -o table.jsonl",
)
def export(
    context: Context,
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
) -> Reply:
    if output == Path("-"):
        raise UsageError(_("An export needs a file. Give its name after -o."))
    chosen = _format(form, output, _EXPORT_FORMATS, _EXPORT_EXTENSIONS)
    separator = _delimiter(delimiter if chosen == "csv" else None)
    return Reply.of(context.view(gm).export(chosen, output, separator))


def _format(
    asked: str | None, output: Path | None, formats: Sequence[F], extensions: Mapping[str, F]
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
    signs = {sign: name for name, sign in _DELIMITERS.items()}
    return _DELIMITERS[signs.get(asked) or one_of(asked, _DELIMITERS, "--delimiter")]
