"""The desk: what a verb has at hand for the time of one command."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Self

from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.verb import clean_text
from greffe.cli.output.reply import Reply
from greffe.domain.log.entry import Command
from greffe.domain.table import AnyCharacter, AnyTable, CharacterId
from greffe.projections.text.language import _
from greffe.replays.application.recorder import Request, Service, World
from greffe.replays.errors import GreffeError, using
from greffe.replays.storage.files import SUFFIX
from greffe.replays.storage.history import History
from greffe.replays.storage.opening import CampaignFile, LogFile, open_file

Outcome = Command | Request | Reply
# Gets a text from the user, from standard input if told so, or else None where none can be had.
Ask = Callable[[bool], str | None]


def nobody(from_input: bool) -> None:
    return None


class Desk:
    def __init__(self, file: Path | None, ask: Ask = nobody, world: World | None = None) -> None:
        self.file = file
        self.ask = ask
        self.world = world or World()
        self.as_json = False
        self._opened = ExitStack()
        self.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._opened.close()

    def clear(self) -> None:
        """Forget what the last command left."""
        self.amending = False
        self.for_gm = False
        self.supposed: AnyTable | None = None
        self._asked: str | None = None

    @cached_property
    def path(self) -> Path:
        if named := self.file or os.environ.get("GREFFE_FILE"):
            return Path(named)
        with using(Path()):
            # On a memory stick, macOS leaves a "._" twin beside each file.
            named_so = (path for path in Path().glob(f"*{SUFFIX}") if path.name[:2] != "._")
            found = sorted(filter(Path.is_file, named_so))
        if len(found) == 1:
            return found[0]
        if found:
            names = ", ".join(map(str, found[:5]))
            message = _(
                "There are several campaigns here: {names}. Choose one with -f.", names=names
            )
        else:
            message = _("There is no campaign here. Name one with -f, or make one with: new")
        raise GreffeError("no_campaign", message)

    @cached_property
    def unchecked_book(self) -> LogFile:
        return self._opened.enter_context(open_file(self.path))

    @cached_property
    def book(self) -> LogFile:
        """A players' log comes from someone else, so it is verified before it is believed."""
        book = self.unchecked_book
        if not isinstance(book, CampaignFile):
            from greffe.replays.checking.verify import describe, verify

            if problem := verify(book).problem:
                advice = _("{path} does not verify. Ask for the log again.", path=book.path)
                raise GreffeError("bad_log", f"{describe(problem, book)}\n{advice}")
        return book

    @property
    def game(self) -> str:
        return self.unchecked_book.history.game.name

    @property
    def history(self) -> History:
        return self.book.history

    @property
    def campaign(self) -> CampaignFile:
        return self.unchecked_book.campaign()

    @property
    def service(self) -> Service:
        return Service(self.campaign, self.world, amending=self.amending)

    @property
    def table(self) -> AnyTable:
        """The table that the command's names refer to."""
        return self.supposed or (self.service.table if self.amending else self.history.now)

    def character(self, typed: str) -> AnyCharacter:
        character: AnyCharacter = self.table.named(typed)
        return character

    def who(self, typed: str) -> CharacterId:
        return self.character(typed).id

    def group(self, typed: list[str] | None) -> tuple[CharacterId, ...]:
        return tuple(map(self.who, typed or ()))

    def text(self, typed: str | None) -> str:
        """A text that may be left out or given as `-`, and is then asked for, once."""
        if typed is not None and typed != "-":
            return typed
        if self._asked is None:
            self.unchecked_book.campaign()
            if (answer := self.ask(typed == "-")) is None:
                raise UsageError(
                    _("TEXT is missing, and cannot be asked for here. Add it in quotes.")
                )
            self._asked = clean_text(answer)
        return self._asked
