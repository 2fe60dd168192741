"""“Previously”: what the display recalls of the last session, until play moves on."""

from msgspec import Struct

from greffe.cli.web.pages.feed import Drawn, Feed
from greffe.cli.web.pages.rendering import draw
from greffe.domain.campaign.notes import Noted
from greffe.domain.log.entry import Entry
from greffe.projections.recap.highlights import highlights
from greffe.projections.recap.shared_beats import summary_of
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.written import notes_of
from greffe.projections.text.language import spoken
from greffe.replays.application.view import View

_MOST_POINTS = 5


class Point(Struct, frozen=True):
    text: str
    markdown: bool = False


class Previously:
    """Each phone gives a word as a session opens. That adds no row, and nothing is read again."""

    def __init__(self) -> None:
        self._drawn: dict[str, tuple[list[Drawn], str]] = {}

    def part(self, public: View, feed: Feed) -> str:
        if not is_starting_again(public, feed):
            return ""
        rows, html = self._drawn.get(spoken(), ([], ""))
        if rows != (now := list(feed.rows.values())):
            html = _recalled(public.episode(public.table.session - 1))
            self._drawn[spoken()] = (now, html)
        return html


def is_starting_again(view: View, feed: Feed) -> bool:
    """A session has opened after another, and nothing has happened in it yet."""
    table = view.table
    if not table.in_session or table.session < 2 or table.session_entry not in feed.rows:
        return False
    since = [d.row for n, d in feed.rows.items() if n > table.session_entry and not d.row.voided]
    if any(row.roll for row in since):
        return False
    return not any(_moves_on(view.scope.entry(row.number)) for row in since)


def _moves_on(entry: Entry) -> bool:
    """A player's chatter does not, nor do words about an earlier session."""
    note = entry.find(Noted)
    return not (note and (entry.by or note.past_session))


def _recalled(episode: Episode) -> str:
    notes, summary = notes_of(episode), summary_of(episode)
    points = [Point(summary.text)] if summary else _points(episode, notes)[-_MOST_POINTS:]
    picture = next((note.picture for note in reversed(notes.values()) if note.picture), "")
    if not points and not picture:
        return ""
    title = episode.table.session_title
    return draw("previously", title, points, picture, library="display_parts").strip()


def _points(episode: Episode, notes: dict[int, Noted]) -> list[Point]:
    """The turning points, the clues, and what the GM has added to either or to a scene."""
    points = {one.entry: Point(one.text) for one in highlights(episode) if one.is_turn}
    for number, note in notes.items():
        if note.text and (note.revealed or note.after) and not (note.genre or note.speaker):
            points[number] = Point(note.text, note.markdown)
    return [points[number] for number in sorted(points, key=episode.places.of)]
