"""The feed, drawn."""

from greffe.cli.web.pages.drawing import draw
from greffe.projections.live.feed import Row
from greffe.replays.application.view import View

FEED_LENGTH = 40


class Feed:
    """The latest rows in one language. They are public, and so every audience shares them."""

    def __init__(self) -> None:
        self.rows: dict[int, Row] = {}
        self.drawn: dict[int, str] = {}
        self._head: int | None = None

    def follow(self, view: View) -> bool:
        """Catch up with a view, and say whether rows that were known may have changed."""
        if self._head == view.entries:
            return False
        news = view.feed(self._head, FEED_LENGTH)
        if news.whole:
            self.rows, self.drawn = {}, {}
        for row in news.rows:
            self.rows[row.number], self.drawn[row.number] = row, draw("row", row)
        for number in list(self.rows)[:-FEED_LENGTH]:
            del self.rows[number], self.drawn[number]
        self._head = view.entries
        return news.whole

    @property
    def html(self) -> str:
        return "".join(reversed(self.drawn.values()))
