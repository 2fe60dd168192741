"""What a whole campaign's page has beyond its sessions: the people, the clues and a search."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from greffe.projections.book.model import Book, Place
from greffe.projections.text.lines import harmless
from greffe.projections.text.markup import as_html

# In a book of more sessions than this, book.js lays out each part only when it is wanted.
_SHORT = 4
_TOLD = re.compile(r' id="t(\d+)"')


def context(book: Book, articles: Iterable[Markup]) -> dict[str, object]:
    sessions = list(articles)
    told = {int(entry) for article in sessions for entry in _TOLD.findall(article)}

    def address(place: Place, entry: int = 0) -> str:
        """The entry where the story tells it, or else its scene, or else its session."""
        return next((f"#t{n}" for n in (entry, place.entry) if n in told), f"#s{place.session}")

    return {
        "book": book,
        "articles": sessions,
        "is_long": len(sessions) > _SHORT,
        "address": address,
        "prose": lambda text: Markup(as_html(harmless(text))),
    }
