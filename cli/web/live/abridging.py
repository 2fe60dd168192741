"""Leaving out of a part the cards that a screen already has. Most entries change one card."""

import re
from collections.abc import Iterator

_CARD = re.compile(r'<(article|li) id="card-[^"]+"')


def abridged(html: str, former: str) -> str:
    """Each card that is just as in the `former` drawing is empty, and marked `data-same`."""
    pieces: list[str] = []
    done = 0
    for card, end in _cards(html):
        if html[card.start() : end] in former:
            pieces += html[done : card.end()], f" data-same></{card[1]}>"
            done = end
    return "".join(pieces) + html[done:]


def _cards(html: str) -> Iterator[tuple[re.Match[str], int]]:
    """The start of each, and where it ends. People's words are escaped, and so hold no tag."""
    end = 0
    while card := _CARD.search(html, end):
        opening, closing = f"<{card[1]}", f"</{card[1]}>"
        end, depth = card.end(), 1
        while depth:
            start, end = end, html.index(closing, end) + len(closing)
            depth += len(re.findall(rf"{opening}\b", html[start:end])) - 1
        yield card, end
