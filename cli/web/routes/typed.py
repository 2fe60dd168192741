"""The routes that take typed words. No other part of the server knows the terminal."""

from functools import cache, partial
from pathlib import Path

from msgspec import Struct
from starlette.responses import Response

from greffe.cli.errors import UsageError
from greffe.cli.terminal.completion.suggestions import completions
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.lookup import look_up
from greffe.cli.terminal.dispatch.runner import asks_for_help, perform, refusals_hinted
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.texts import Order, Unwritten
from greffe.cli.terminal.parsing.verb import Effect
from greffe.cli.terminal.scripts import demo
from greffe.cli.web.live.submissions import Submission
from greffe.cli.web.routes.recording import answer, record, sent
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.log.entry import Command
from greffe.projections.text.language import _
from greffe.replays.actions.action import Action, AnyAction
from greffe.replays.actions.register import actions_of
from greffe.replays.application.roles import Actor, Seat
from greffe.replays.application.scope import Scope
from greffe.replays.application.service import Application
from greffe.replays.errors import out_of_reach
from greffe.replays.recording.world import World

routes = Routes()

DEMO_FOLDER = demo.FOLDER

_MOST_WORDS = 2_000
_MOST_SUGGESTIONS = 40


class _OnlyReads(Exception):
    """The command records nothing, and so is to be run without the write lock."""


class SentCommand(Submission, frozen=True):
    command: str | list[str]

    @property
    def words(self) -> list[str]:
        typed = (
            words.split(self.command) if isinstance(self.command, str) else _listed(self.command)
        )
        words.take_flag(typed, "--json")
        if words.take_option(typed, "--file", "--fichier", "-f") is not None:
            raise out_of_reach()
        if not 0 < len(typed) <= _MOST_WORDS:
            raise UsageError(_("A command has from 1 to {most} words.", most=_MOST_WORDS))
        return typed

    @property
    def content(self) -> object:
        return list(map(_spelled, self.words))

    def read(self, actor: Actor, scope: Scope) -> AnyAction:
        typed, is_seat = self.words, isinstance(actor, Seat)
        if asks_for_help(typed):
            raise Refusal(Why.FORBIDDEN) if is_seat else _OnlyReads
        verb, rest = look_up(scope, typed)
        if is_seat and verb.name not in _verbs_of_seats(scope.game):
            raise Refusal(Why.FORBIDDEN)
        if verb.effect in (Effect.IMPORTS, Effect.OTHER):
            raise out_of_reach()
        if (call := verb.parse(rest, Lexicon(scope))).effect is Effect.OTHER:
            raise out_of_reach()
        if call.effect is Effect.READS:
            raise Refusal(Why.FORBIDDEN) if is_seat else _OnlyReads
        return _written(call.run(scope))


class StartedLine(Struct, frozen=True):
    line: str


@routes.add("POST", "commands", "gm", "seat")
async def commands(visit: Visit) -> Response:
    command = await sent(visit, SentCommand)
    with refusals_hinted():
        try:
            return await record(visit, command)
        except _OnlyReads:
            return await visit.room.read_at_length(partial(_read, command, visit.flag("lines")))


@routes.add("POST", "screen/suggestions", "gm")
async def suggestions(visit: Visit) -> Response:
    line = (await visit.body(StartedLine)).line

    def read(application: Application) -> tuple[int, list[str]]:
        with _context(application) as context:
            return completions(context, line)

    start, found = await visit.room.read(read)
    return json({"kept": line[:start], "words": found[:_MOST_SUGGESTIONS]})


def play_demo(folder: Path, world: World) -> None:
    """The example campaigns are scripts, and so typed words."""
    demo.play_examples(folder, world)


def _read(command: SentCommand, with_lines: bool, application: Application) -> Response:
    with refusals_hinted(), _context(application) as context:
        return answer(perform(context, command.words, [Effect.READS]), with_lines=with_lines)


def _context(application: Application) -> Context:
    return Context(application.path, application.world, watch=application.watch)


@cache
def _verbs_of_seats(game: str) -> set[str]:
    """Those named after an action that has an `open_to` of its own, and `answer`, which rolls.

    Any other is refused before its words are read, whatever they are.
    """
    closed = (Command.open_to, Action.open_to)
    tags = (tag for tag, shape in actions_of(game).items() if shape.open_to not in closed)
    return {"answer", *(tag.removeprefix(f"{game}.") for tag in tags)}


def _written(order: Order) -> AnyAction:
    if not isinstance(order, Unwritten):
        return order
    if order.from_input:
        raise out_of_reach()
    raise UsageError(_("{parameter} is missing.", parameter="TEXT"))


def _spelled(word: str) -> str | list[str]:
    """Quotes change a command only where they make a text of an option."""
    return [str(word)] if isinstance(word, words.Quoted) and word.startswith("-") else str(word)


def _listed(given: list[str]) -> list[str]:
    """After `--`, a word comes from a field of its own, and so is as sure as one in quotes."""
    plain = given.index("--") + 1 if "--" in given else len(given)
    return [*given[:plain], *map(words.Quoted, given[plain:])]
