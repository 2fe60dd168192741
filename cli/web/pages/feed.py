"""The feed, drawn."""

from greffe.cli.web.pages.rendering import draw
from greffe.projections.moments import Moment
from greffe.projections.reports.feed import Row, added_by
from greffe.replays.application.view import View

FEED_LENGTH = 40


class Drawn:
    def __init__(self, row: Row) -> None:
        self.row = row
        self.html = draw("row", row)
        self._large = ""

    def large(self) -> str:
        """For the display, which shows only the latest roll that stands."""
        if not self._large and self.row.roll and not self.row.voided:
            self._large = draw("latest", self.row)
        return self._large


class Feed:
    """The latest rows in one language. They are public, and so every audience shares them."""

    def __init__(self) -> None:
        self.rows: dict[int, Drawn] = {}
        self._head: int | None = None
        self._sketched: dict[str, Drawn] = {}

    def sketch(self, moment: Moment) -> None:
        """Draw the next row ahead. It is used only if the log comes to have its fingerprint."""
        if moment.number - 1 == self._head and (row := added_by(moment)):
            self._sketched = {moment.fingerprint: (drawn := Drawn(row))}
            drawn.large()

    def follow(self, view: View) -> bool:
        """Catch up with a view, and say whether rows that were known may have changed."""
        if self._head == view.entries:
            return False
        sketched, self._sketched = self._sketched, {}
        if sketched and view.fingerprint in sketched:
            added, whole = list(sketched.values()), False
        else:
            news = view.feed(self._head, FEED_LENGTH)
            added, whole = list(map(Drawn, news.rows)), news.whole
        rows = [*(() if whole else self.rows.values()), *added]
        self.rows = {drawn.row.number: drawn for drawn in rows[-FEED_LENGTH:]}
        self._head = view.entries
        return whole

    @property
    def html(self) -> str:
        return "".join(drawn.html for drawn in reversed(self.rows.values()))

    @property
    def latest_roll(self) -> str:
        return next(filter(None, map(Drawn.large, reversed(self.rows.values()))), "")
