"""The campaign, opened for the threads that read it beside the engine."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from greffe.replays.application.roles import EVERYONE
from greffe.replays.application.service import Application


class Readers:
    """Each stays open with all that it has folded, and so has only the new entries to read."""

    def __init__(self, opening: Callable[[], Application]) -> None:
        self._opening = opening
        self._idle: deque[tuple[Application, ExitStack]] = deque()
        self._is_closed = False

    @contextmanager
    def lend(self) -> Iterator[Application]:
        """One that is up to date, for this thread alone. After a failure it is not lent again."""
        with ExitStack() as opened:
            try:
                application, kept = self._idle.pop()
                opened.enter_context(kept)
            except IndexError:
                application = opened.enter_context(self._opening())
            application.view(EVERYONE)
            yield application
            self._idle.append((application, opened.pop_all()))
        if self._is_closed:
            self.close()

    def close(self) -> None:
        self._is_closed = True
        with suppress(IndexError):
            while True:
                self._idle.pop()[1].close()
