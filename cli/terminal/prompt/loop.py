"""The prompt. It opens the campaign anew for each command, so it sees what others record."""

import asyncio
import shutil
from contextlib import nullcontext, suppress
from itertools import islice
from pathlib import Path
from time import monotonic

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.formatted_text import ANSI, merge_formatted_text
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform, refusals_hinted
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.prompt.completer import CampaignCompleter, tab_bindings
from greffe.cli.terminal.prompt.display import as_text
from greffe.cli.terminal.prompt.kept_text import KeptText, guess_at
from greffe.cli.terminal.prompt.news import Newsfeed
from greffe.cli.terminal.prompt.secret_lines import hidden_words, may_hold_a_secret
from greffe.projections.reports import status
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone
from greffe.replays.application.hidden_names import without_echo
from greffe.replays.application.service import Watch
from greffe.replays.errors import GreffeError
from greffe.replays.recording.world import World

_MARK = "greffe> "
_LEAVING = ("quit", "exit", "quitter", "q")
_REFRESH_SECONDS = 1.0
_NEWS_SECONDS = 0.5
_RULE_WIDTH = 20


class _ChosenHistory(InMemoryHistory):
    """Keeps only the lines that it is told to, and only in memory."""

    def append_string(self, string: str) -> None:
        """Prompt-toolkit offers every line here, before anyone has looked for a secret in it."""

    def keep(self, line: str) -> None:
        super().append_string(line)


class Prompt:
    def __init__(self, path: Path, world: World) -> None:
        self._path = path
        self._world = world
        self._watch = Watch()
        self._history = _ChosenHistory()
        self._kept = KeptText()
        self._news = Newsfeed()
        self._untold: list[Line] = []
        self._stale_at = 0.0
        self._table = ANSI("")

    def run(self) -> None:
        session: PromptSession[str] = PromptSession(
            lambda: merge_formatted_text([self.glance(), f"\n{_MARK}"]),
            history=self._history,
            completer=CampaignCompleter(self._context),
            key_bindings=tab_bindings(),
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=3,
            refresh_interval=_REFRESH_SECONDS,
            erase_when_done=True,
        )
        welcome = _(
            "Type commands without “greffe”. Tab completes, help lists them, Ctrl-D leaves."
        )
        terminal.show([Line(welcome, Tone.QUIET)])

        def follow() -> None:
            session.app.create_background_task(self._follow())

        while True:
            try:
                self._catch_up()
                typed = session.prompt(pre_run=follow)
                if typed.strip().lower() in _LEAVING:
                    return
                # A pasted block arrives as one text.
                for line in filter(str.strip, typed.split("\n")):
                    self._catch_up()
                    self.obey(line)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def obey(self, line: str) -> None:
        as_json, secret, self._stale_at = False, False, 0.0
        try:
            with refusals_hinted(), self._context() as context:
                secret = self._echo(context, line)
                if not (typed := words.split(line)):
                    return
                if typed[0].lower() in ("play", "jouer") or typed == ["run", "-"]:
                    raise UsageError(_("You are at the prompt already."))
                as_json = context.as_json = words.take_flag(typed, "--json")
                context.application.on_recorded = self._news.leave_out
                with without_echo() if secret else nullcontext():
                    terminal.answer(perform(context, typed, ask=self._kept.ask), as_json)
                self._draw(context)
            self._kept.accepted()
        except GreffeError as error:
            terminal.refuse(error, as_json)
            if secret and self._kept.refused():
                kept = _("Your text is kept. Type the command again without it, then Enter twice.")
                terminal.show([Line(kept, Tone.QUIET)])

    async def _follow(self) -> None:
        """Until Enter is pressed. The line is lifted only when there is something to tell."""
        while True:
            await asyncio.sleep(_NEWS_SECONDS)
            self._gather()
            if self._untold:
                await run_in_terminal(self._tell)

    def _catch_up(self) -> None:
        self._gather()
        self._tell()

    def _gather(self) -> None:
        # The glance says what is wrong with the file.
        with suppress(GreffeError), self._context() as context:
            self._untold += self._news.gather(context)

    def _tell(self) -> None:
        if untold := self._untold:
            self._untold, self._stale_at = [], 0.0
            terminal.show(untold)

    def _context(self) -> Context:
        return Context(self._path, self._world, watch=self._watch)

    def _echo(self, context: Context, line: str) -> bool:
        """The typed line was erased on Enter. Put it back unless it may be secret; say which."""
        view = context.view(gm=True)
        table, secrets = view.table, view.secrets
        real_names = [*secrets.real_names().values(), *(c.name for c in secrets.waiting(table))]
        guess = guess_at(table.game, line, Lexicon(context))
        public_names = (character.name for character in table.characters.values())
        hidden = hidden_words(real_names, public_names)
        secret = guess.doubtful or may_hold_a_secret(line, hidden)
        self._kept.begin(guess if secret else None)
        if not secret:
            self._history.keep(line)
        terminal.show([Line(_MARK + ("•••" if secret else line), Tone.QUIET)])
        return secret

    def glance(self) -> ANSI:
        """The table, above the line being typed. It is read again only after a pause."""
        if monotonic() >= self._stale_at:
            with self._context() as context:
                self._draw(context)
        return self._table

    def _draw(self, context: Context) -> None:
        try:
            lines = islice(status.glance(context.table), shutil.get_terminal_size().lines // 2)
            self._table = as_text([Line("─" * _RULE_WIDTH, Tone.QUIET), *lines])
        except GreffeError as error:
            self._table = as_text([Line(error.message, Tone.WARNING)])
        self._stale_at = monotonic() + _REFRESH_SECONDS / 2
