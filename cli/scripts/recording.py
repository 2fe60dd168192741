"""Recording a script, whole or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from greffe.cli.dispatch.context import Desk, nobody
from greffe.cli.dispatch.runner import perform
from greffe.cli.grammar import words
from greffe.cli.grammar.verb import Effect
from greffe.cli.output.reply import Reply
from greffe.cli.scripts.reading import Script, bad_line
from greffe.replays.errors import GreffeError, refusals_worded


class _Rehearsed(Exception):
    """Unwinds a dry run's transaction."""


def record(
    desk: Desk, script: Script, each: Callable[[int, Reply], object], *, dry_run: bool
) -> None:
    """Run every line under one lock. `each` sees replies before the commit, so must not print."""
    desk.ask = nobody
    with suppress(_Rehearsed), desk.campaign.writing():
        for number, line in script:
            with _at_line(number):
                if typed := words.split(line):
                    words.take_flag(typed, "--json")
                    reply = perform(desk, typed, (Effect.RECORDS, Effect.READS))
                    if reply.failure:
                        raise GreffeError("failed", reply.failure)
                    each(number, reply)
        if dry_run:
            raise _Rehearsed


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        with refusals_worded():
            yield
    except GreffeError as error:
        raise bad_line(number, error.message, error.code) from None
