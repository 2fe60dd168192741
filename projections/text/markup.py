"""The Markdown of a scenario's texts. It has no links, pictures or HTML: those stay as written."""

from collections import Counter
from functools import cache

from markdown_it import MarkdownIt
from msgspec import Struct

_RULES = (
    *("backticks", "blockquote", "code", "emphasis", "escape", "fence", "list", "newline"),
    *("strikethrough", "table"),
)


class Run(Struct, frozen=True):
    """A stretch of text with one emphasis."""

    text: str
    strong: bool = False
    em: bool = False


def as_html(markdown: str) -> str:
    """Safe to put in a page as it is."""
    html: str = _parser().render(markdown)
    # No page allows an inline style, which is how a table's alignment comes.
    return html.replace(' style="text-align:', ' class="align-')


def plain(markdown: str) -> str:
    """Its words, without the signs of emphasis."""
    return "".join(run.text for run in runs(markdown))


def runs(markdown: str) -> list[Run]:
    """Its words and their emphasis, for a format that is not HTML, or has no room for blocks."""
    found, depth = [], Counter[str]()
    for line in _parser().parseInline(markdown):
        for token in line.children or ():
            depth[token.tag] += token.nesting
            if text := "\n" if token.type.endswith("break") else token.content:
                found.append(Run(text, depth["strong"] > 0, depth["em"] > 0))
    return found


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("zero", {"breaks": True}).enable(_RULES)
