"""From words to a reply: find the verb, run it once, and record what it asks for."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Ask, Context, nobody
from greffe.cli.terminal.dispatch.lookup import look_up
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.texts import Unwritten, clean_text
from greffe.cli.terminal.parsing.verb import Effect, Invocation
from greffe.cli.terminal.parsing.words import take_flag
from greffe.domain.basics.notices import Notice
from greffe.domain.games import GAMES
from greffe.domain.table import AnyTable
from greffe.projections.text.language import _, hinting
from greffe.replays.application.roles import GM
from greffe.replays.errors import refusals_worded
from greffe.replays.recording.results import Recorded

_HELP = ("help", "aide")
_HELP_FLAGS = ("--help", "--aide", "-h")


class _WholeSheets:
    """The GM's words may name what a sealed sheet holds."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @property
    def game(self) -> str:
        return self._context.game

    @property
    def table(self) -> AnyTable:
        return self._context.application.whole_table


@contextmanager
def refusals_hinted() -> Iterator[None]:
    """Word refusals and warnings for someone who types commands."""
    with hinting(_hint), refusals_worded():
        yield


def _hint(notice: Notice) -> str:
    from greffe.cli.terminal.output.refusals import hint

    return hint(notice)


def perform(
    context: Context,
    words: Sequence[str],
    allowed: Collection[Effect] = tuple(Effect),
    ask: Ask = nobody,
) -> Reply:
    words = list(words)
    if asks_for_help(words):
        take_flag(words, *_HELP_FLAGS)
        words = words[1:] if words and words[0].lower() in _HELP else words
        if Effect.READS not in allowed:
            raise UsageError(_("This is not a command that records anything."))
        from greffe.cli.terminal.dispatch.help import help_for

        return help_for(context, words)
    verb, rest = look_up(setting := _WholeSheets(context), words)
    call = verb.parse(rest, Lexicon(setting))
    if call.effect not in allowed:
        raise UsageError(
            _("{verb} cannot be used here. Run it as a command of its own.", verb=verb.shown)
        )
    if call.effect is Effect.RECORDS:
        return Reply.of(_record(context, call, ask))
    reply: Reply = call.run(context)
    return reply


def asks_for_help(words: Sequence[str]) -> bool:
    if not words or words[0].lower() in _HELP or take_flag(list(words), *_HELP_FLAGS):
        return True
    return len(words) == 1 and words[0] in ("--version", *GAMES)


def _record(context: Context, call: Invocation, ask: Ask) -> Recorded:
    application = context.application
    with application.writing() as scope:
        scope.folder = context.folder
        if not isinstance(order := call.run(scope), Unwritten):
            recorded = application.record(GM, order, pictures=scope.pictures)
    if not isinstance(order, Unwritten):
        return application.with_backup(recorded)
    if (text := ask(order.from_input)) is None:
        raise UsageError(_("TEXT is missing, and cannot be asked for here. Add it in quotes."))
    return application.record(GM, order.written(clean_text(text)), pictures=scope.pictures)
