"""Recording a script, whole or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.verb import Effect
from greffe.cli.terminal.scripts.reading import Script, bad_line
from greffe.projections.reports.status import Status
from greffe.replays.errors import GreffeError, refusals_worded


class _DryRunOver(Exception):
    """Unwinds a dry run's transaction."""


def record(
    context: Context, script: Script, each: Callable[[int, Reply], object], *, dry_run: bool
) -> Status:
    """Run every line under one lock. `each` sees replies before the commit, so must not print."""
    with suppress(_DryRunOver), context.application.writing():
        for number, line in script:
            with _at_line(number):
                if typed := words.split(line):
                    words.take_flag(typed, "--json")
                    reply = perform(context, typed, (Effect.RECORDS, Effect.READS))
                    if reply.failure:
                        raise GreffeError("failed", reply.failure)
                    each(number, reply)
        status = context.view().status()
        if dry_run:
            raise _DryRunOver
    return status


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        with refusals_worded():
            yield
    except GreffeError as error:
        raise bad_line(number, error.message, error.code) from None
