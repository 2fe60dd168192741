"""The prompt. It opens the campaign anew for each command, so it sees what others record."""

import shutil
from contextlib import nullcontext
from itertools import islice
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import ANSI, merge_formatted_text
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from greffe.cli.dispatch.context import Desk
from greffe.cli.dispatch.runner import perform
from greffe.cli.grammar import words
from greffe.cli.grammar.errors import UsageError
from greffe.cli.output import terminal
from greffe.cli.prompt.completer import CampaignCompleter, tab_bindings
from greffe.cli.prompt.discretion import hidden_words, may_hold_a_secret
from greffe.cli.prompt.display import as_text
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone
from greffe.projections.views import status
from greffe.replays.application.recorder import World
from greffe.replays.application.requests import without_echo
from greffe.replays.errors import GreffeError, refusals_worded
from greffe.replays.storage.files import header

_MARK = "greffe> "
_LEAVING = ("quit", "exit", "quitter", "q")
_REFRESH_SECONDS = 1.0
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
        self._history = _ChosenHistory()
        self._screen_head = 0
        self._real_names: list[str] = []
        self._seen: object = None
        self._table = ANSI("")

    def run(self) -> None:
        session: PromptSession[str] = PromptSession(
            lambda: merge_formatted_text([self.glance(), f"\n{_MARK}"]),
            history=self._history,
            completer=CampaignCompleter(self._desk),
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
        while True:
            try:
                typed = session.prompt()
                if typed.strip().lower() in _LEAVING:
                    return
                # A pasted block arrives as one text.
                for line in filter(str.strip, typed.split("\n")):
                    self.obey(line)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def obey(self, line: str) -> None:
        as_json = False
        try:
            with refusals_worded(), self._desk() as desk:
                secret = self._echo(line, desk)
                if not (typed := words.split(line)):
                    return
                if typed[0].lower() in ("play", "jouer") or typed == ["run", "-"]:
                    raise UsageError(_("You are at the prompt already."))
                desk.as_json = as_json = words.take_flag(typed, "--json")
                with without_echo() if secret else nullcontext():
                    terminal.answer(perform(desk, typed), as_json)
        except GreffeError as error:
            terminal.refuse(error, as_json)

    def _desk(self) -> Desk:
        return Desk(self._path, terminal.ask, self._world)

    def _echo(self, line: str, desk: Desk) -> bool:
        """The typed line was erased on Enter. Put it back unless it may be secret; say which."""
        screen = desk.campaign.screen
        if screen.head != self._screen_head:
            self._real_names = [adversary.sheet.name for adversary in screen.adversaries()]
            self._screen_head = screen.head
        public_names = (character.name for character in desk.table.characters.values())
        if not (secret := may_hold_a_secret(line, hidden_words(self._real_names, public_names))):
            self._history.keep(line)
        terminal.show([Line(_MARK + ("•••" if secret else line), Tone.QUIET)])
        return secret

    def glance(self) -> ANSI:
        """The table, above the line being typed. It is read again only when something changed."""
        try:
            # SQLite counts each commit in the file's header.
            state = (header(self._path), size := shutil.get_terminal_size())
            if state != self._seen:
                with self._desk() as desk:
                    lines = islice(status.glance(desk.table), size.lines // 2)
                    rule = Line("─" * _RULE_WIDTH, Tone.QUIET)
                    self._table, self._seen = as_text([rule, *lines]), state
        except GreffeError as error:
            return as_text([Line(error.message, Tone.WARNING)])
        return self._table
