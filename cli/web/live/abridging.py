"""Leaving out of a part what a screen already has. Most entries change a little of one card."""

import re
from collections.abc import Iterator

_CARD = re.compile(r'<(article|li) (id="card-[^"]+")')
_PANE = re.compile(r'<(form|div) class="(?:card )?pane [^>]* (id="[^"]+") data-pane hidden')


def abridged(html: str, former: str) -> str:
    """Each card or pane that is just as in the `former` drawing is empty, and has `data-same`."""
    return _without(_PANE, _without(_CARD, html, former), former)


def _without(kind: re.Pattern[str], html: str, former: str) -> str:
    pieces: list[str] = []
    done = 0
    for found, end in _elements(kind, html):
        place = former.find(found[0])
        if place >= 0 and former.startswith(html[found.start() : end], place):
            tag, its_id = found.groups()
            pieces += html[done : found.start()], f"<{tag} {its_id} data-same></{tag}>"
            done = end
    return "".join(pieces) + html[done:]


def _elements(kind: re.Pattern[str], html: str) -> Iterator[tuple[re.Match[str], int]]:
    """The start of each, and where it ends. People's words are escaped, and so hold no tag."""
    end = 0
    while found := kind.search(html, end):
        opening, bare, closing = f"<{found[1]} ", f"<{found[1]}>", f"</{found[1]}>"
        end, depth = found.end(), 1
        while depth:
            start, end = end, html.index(closing, end) + len(closing)
            depth += html.count(opening, start, end) + html.count(bare, start, end) - 1
        yield found, end
