"""Recording a script, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.verb import Effect
from greffe.cli.terminal.scripts.reading import Script, bad_line
from greffe.projections.text.language import plural
from greffe.projections.text.lines import Line
from greffe.replays.errors import GreffeError, refusals_worded
from greffe.replays.recording.results import warning_keys


def record(context: Context, script: Script, *, dry_run: bool) -> Reply:
    """Run every line under one lock."""
    results: list[msgspec.Raw] = []
    lines: list[Line] = []
    count = 0
    progress = terminal.progress(len(script))
    with progress as advance, context.application.writing(keep=not dry_run):
        for number, line in script:
            with _at_line(number):
                if not (typed := words.split(line)):
                    continue
                words.take_flag(typed, "--json")
                reply = perform(context, typed, (Effect.RECORDS, Effect.IMPORTS, Effect.READS))
                if reply.failure:
                    raise GreffeError("failed", reply.failure)
                # A reply is read at once, while the campaign still stands as its command saw it.
                if context.as_json:
                    results.append(msgspec.Raw(Reply({"line": number, **reply.keys}).json()))
                else:
                    lines.extend(reply.lines)
            count += 1
            advance(1)
        status = context.view().status()
    keys = {"ok": True, "commands": count, "dry_run": dry_run}
    if dry_run:
        # The results would show dice that are still to come.
        checked = plural(
            "{n} command checked. Nothing was recorded.",
            "{n} commands checked. Nothing was recorded.",
            count,
        )
        return Reply(keys, [Line(checked)])
    recorded = plural(
        "The script is recorded: {n} command.", "The script is recorded: {n} commands.", count
    )
    backup = context.application.backup
    return Reply(
        keys
        | {"results": results, "entries": status.entries, "fingerprint": status.fingerprint}
        | warning_keys(backup.warnings),
        [*lines, *backup.lines(), Line(recorded)],
    )


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        with refusals_worded():
            yield
    except GreffeError as error:
        raise bad_line(number, error.message, error.code) from None
