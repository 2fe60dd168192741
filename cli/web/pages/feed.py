"""The feed, drawn."""

from greffe.cli.web.pages.cards import blocks
from greffe.cli.web.pages.rendering import draw
from greffe.projections.reports.feed import FeedItem
from greffe.projections.reports.handouts import Handout
from greffe.replays.application.view import View

FEED_LENGTH = 40


class Drawn:
    def __init__(self, row: FeedItem) -> None:
        self.row = row
        self.html = draw("row", row, blocks(row), library="feed")


class Feed:
    """The latest rows in one language. They are public, and so every audience shares them."""

    def __init__(self) -> None:
        self.rows: dict[int, Drawn] = {}
        self.handouts: list[Handout] = []
        self.rewrites = 0
        self._head: int | None = None

    def follow(self, view: View) -> bool:
        """Catch up with a view, and say whether rows that were known may have changed."""
        if self._head == view.entries:
            return False
        news = view.feed(self._head, FEED_LENGTH)
        rows = [*(() if news.whole else self.rows.values()), *map(Drawn, news.rows)]
        self.rows = {drawn.row.number: drawn for drawn in rows[-FEED_LENGTH:]}
        self.handouts = [*(() if news.whole else self.handouts), *news.handouts]
        self._head = view.entries
        self.rewrites += news.whole
        return news.whole

    @property
    def html(self) -> str:
        return "".join(drawn.html for drawn in reversed(self.rows.values()))
