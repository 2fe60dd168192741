"""A pool of what is slow to open, and serves one thread at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Generic, TypeVar

T = TypeVar("T")


class Pool(Generic[T]):
    """It opens another only when all are lent, and lends first the one that was used last."""

    def __init__(self, opening: Callable[[], AbstractContextManager[T]]) -> None:
        self._opening = opening
        self._idle: deque[tuple[T, ExitStack]] = deque()
        self._is_closed = False

    @contextmanager
    def lend(self) -> Iterator[T]:
        """After a failure it is closed, and not lent again."""
        with ExitStack() as opened:
            try:
                item, kept = self._idle.pop()
            except IndexError:
                item = opened.enter_context(self._opening())
            else:
                opened.enter_context(kept)
            yield item
            self._idle.append((item, opened.pop_all()))
        if self._is_closed:
            self.close()

    def close(self) -> None:
        """What is lent is closed when it comes back."""
        self._is_closed = True
        with suppress(IndexError):
            while True:
                self._idle.pop()[1].close()
