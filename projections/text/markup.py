"""The Markdown of a scenario's texts. It has no links, pictures or HTML: those stay as written."""

from functools import cache

from markdown_it import MarkdownIt

_RULES = (
    *("backticks", "blockquote", "code", "emphasis", "escape", "fence", "list", "newline"),
    *("strikethrough", "table"),
)


def as_html(markdown: str) -> str:
    """Safe to put in a page as it is."""
    html: str = _parser().render(markdown)
    # No page allows an inline style, which is how a table's alignment comes.
    return html.replace(' style="text-align:', ' class="align-')


def plain(markdown: str) -> str:
    """Its words, without the signs of emphasis."""
    tokens = (token for line in _parser().parseInline(markdown) for token in line.children or ())
    return "".join("\n" if token.type.endswith("break") else token.content for token in tokens)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("zero", {"breaks": True}).enable(_RULES)
