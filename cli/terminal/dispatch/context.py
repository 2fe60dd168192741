"""What a command line brings to its verb: a file, a way to ask for a text, a kind of output."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from greffe.cli.terminal.output import terminal
from greffe.domain.basics.lazy import cached_property
from greffe.domain.table import AnyTable
from greffe.projections.text.language import _
from greffe.replays.application.campaigns import campaigns_in
from greffe.replays.application.roles import EVERYONE, GM
from greffe.replays.application.service import Application, Watch
from greffe.replays.errors import GreffeError
from greffe.replays.recording.world import World

if TYPE_CHECKING:
    from greffe.replays.application.view import View

# Gets a text from the user, from standard input if told so, or else None where none can be had.
Ask = Callable[[bool], str | None]


def nobody(from_input: bool) -> None:
    return None


class Context(ExitStack):
    """The campaign is looked for only if a verb needs it, and stays open until the block ends."""

    def __init__(
        self,
        file: Path | None,
        world: World | None = None,
        *,
        as_json: bool = False,
        watch: Watch | None = None,
    ) -> None:
        super().__init__()
        self.file = file
        self.world = world or World()
        self.as_json = as_json
        self.folder = Path()  # Where a command's files are. A script's are beside it.
        self._watch = watch

    @cached_property
    def application(self) -> Application:
        return self.enter_context(Application(self._path(), self.world, self._watch))

    @property
    def has_a_file(self) -> bool:
        """Whether one is named, or alone in the working folder."""
        return bool(self.file or os.environ.get("GREFFE_FILE")) or len(campaigns_in(Path())) == 1

    @property
    def game(self) -> str:
        return self.application.game

    @property
    def table(self) -> AnyTable:
        return self.application.table

    def view(self, gm: bool = False) -> "View":
        return self.application.view(GM if gm else EVERYONE, terminal.progress)

    def _path(self) -> Path:
        if named := self.file or os.environ.get("GREFFE_FILE"):
            return Path(named)
        if len(found := campaigns_in(Path())) == 1:
            return found[0]
        if found:
            names = ", ".join(map(str, found[:5]))
            message = _(
                "There are several campaigns here: {names}. Choose one with -f.", names=names
            )
        else:
            message = _("There is no campaign here. Name one with -f, or make one with: new")
        raise GreffeError("no_campaign", message)
