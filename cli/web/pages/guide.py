"""The guide's Markdown, as a page."""

import re
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct
from PIL import Image

_ADDRESSES = {"gm": "./", "players": "players"}
_SOURCE = re.compile(r"(gm|players)\.(\w+)\.md")


class Page(Struct, frozen=True):
    title: str
    opening: str
    contents: list[tuple[str, str]]
    sections: str


@cache
def page(reader: str, language: str) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    source = files("greffe.guide") / f"{reader}.{language}.md"
    tokens = markdown.parse(source.read_text("utf-8"))
    contents = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open" and token.tag == "h2":
            token.attrs["id"] = anchor = _anchor(following.content)
            contents.append((anchor, following.content))
        for child in token.children or ():
            _adapt(child)
    first = [token.tag for token in tokens].index("h2")
    opening, sections = (
        markdown.renderer.render(part, markdown.options, {})
        for part in (tokens[:first], tokens[first:])
    )
    return Page(tokens[1].content, opening, contents, sections)


@cache
def pictures() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files("greffe.guide") / "pictures").iterdir()}


def _anchor(heading: str) -> str:
    """As a repository's page makes it, so that one link serves in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _adapt(token: Token) -> None:
    if token.type == "link_open":
        token.attrs["href"] = _SOURCE.sub(
            lambda found: f"{_ADDRESSES[found[1]]}?lang={found[2]}", str(token.attrs["href"])
        )
    elif token.type == "image":
        # With its size known, a picture that loads late does not push a heading out of view.
        picture = pictures()[str(token.attrs["src"]).removeprefix("pictures/")]
        token.attrs["width"], token.attrs["height"] = Image.open(BytesIO(picture)).size
