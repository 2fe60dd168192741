"""A scenario in Markdown. Each piece keeps the GM's own lines, so that no word is dropped."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import dedent
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.campaign.notes import Genre
from greffe.projections.text.language import _
from greffe.projections.text.markup import plain
from greffe.replays.importing import tables
from greffe.replays.importing.documents import Document, Figure, Piece, Spot, check_count

MOST_TOKENS = 150_000

_FRONT_MATTER = re.compile(r"\A\n*---\n(\w[^\n:]*:.*?)\n(?:---|\.\.\.)(?=\n|\Z)", re.DOTALL)
_TITLE = re.compile(r"(?im)^(?:title|titre) ?: *(?P<quote>[\"']?)(?P<title>.+?)(?P=quote)$")
_CALLOUT = re.compile(r"\[!(?P<kind>[^\]\n]+)\][-+]? *(?P<title>.*)\n?")
_ALOUD = ("quote", "cite", "citation")
_ITEM_MARK = re.compile(r" *(?:[-+*]|[0-9]+[.)])(?: +\[[ xX]\](?= ))? *")
_QUOTE_MARK = re.compile(r"(?m)^ *> ?")
# A French Mac's keyboard slips a no-break space after a sign, and a word processor has bullets.
_MARK_AS_TYPED = re.compile(r"(?m)^( *)(#{1,6}|[-+*>•]|[0-9]+[.)])[\u00a0\u202f ]")
_COMMENT = re.compile(r"%%(.*?)%%|<!--((?:(?!<!--).)*?)-->", re.DOTALL)
_TARGET = (
    r"\( *(?:<(?P<spaced>[^<>\n]*)>|(?P<path>(?:[^()\n]|\([^()\n]*\)){0,2000}?))"
    r"(?P<tip> +\"[^\"\n]*\")? *\)"
)
_PICTURE = re.compile(
    r"!\[\[(?P<name>[^\[\]|\n]+\.(?i:jpe?g|png|webp|gif|svg|heic|avif|bmp|tiff?))"
    r"(?:\\?\|(?P<size>[^\[\]\n]*))?\]\]"
    rf"|!\[(?P<alt>[^\[\]\n]*)\](?:{_TARGET}|\[(?P<label>[^\[\]\n]*)\])"
)
# Google Docs exports each picture inside the file, under a label.
_EMBEDDED = re.compile(r"(?m)^\[([^\[\]\n]+)\]: *<?data:image/\w+;base64,([A-Za-z0-9+/=]+)>?$")
_WIKILINK = re.compile(r"!?\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]+)\]\]")
_LINK = re.compile(rf"\[(?P<words>[^\[\]\n]+)\]{_TARGET}")


def read(text: str, file: str, game: str, *, opening: str = "") -> Document:
    """`opening` titles a scene for what comes before the first one, unless the file has a name."""
    return _Reader(text, file, game).read(opening)


class _Tokens(list[Token]):
    """Stops the parser early, since a short file can make millions of them."""

    def __init__(self, file: str) -> None:
        self._file, self._line = file, 1

    def append(self, token: Token) -> None:
        if self and (lines := self[-1].map):
            self._line = lines[0] + 1
        if len(self) >= MOST_TOKENS:
            message = _("This file has too many paragraphs, items and cells. Split it.")
            raise Spot(self._file, self._line).refusal(message, "too_large")
        super().append(token)


class _Reader:
    def __init__(self, text: str, file: str, game: str) -> None:
        text = "\n".join(line.expandtabs(4).rstrip() for line in text.split("\n"))
        text = _MARK_AS_TYPED.sub(lambda found: f"{found[1]}{found[2].replace('•', '-')} ", text)
        self._embedded = {normalizeReference(k): data for k, data in _EMBEDDED.findall(text)}
        self._front, text = "", _EMBEDDED.sub("", text)
        if found := _FRONT_MATTER.match(text):
            self._front, text = found[1], "\n" * found[0].count("\n") + text[found.end() :]
        parser = MarkdownIt("commonmark", {"html": False, "inline_definitions": True})
        self._found: dict[str, dict[str, dict[str, str]]] = {}
        self._tokens = _Tokens(file)
        parser.enable("table").block.parse(text, parser, self._found, self._tokens)
        self._lines = text.split("\n")
        self._game = game
        self._document = Document(file)
        self._titles: Counter[str] = Counter()
        self._scene = ""
        self._runs_on: Piece | None = None

    def read(self, opening: str) -> Document:
        document, blocks = self._document, _blocks(self._tokens, level=0)
        if title := _TITLE.search(self._front):
            document.name = self._title(title["title"], 1)
        headings = [block for block in blocks if block[0].type == "heading_open"]
        if headings and sum(other[0].tag <= headings[0][0].tag for other in headings) == 1:
            lone = self._heading(headings[0])
            is_a_title = headings[0][0].tag == "h1" or len(headings) > 1
            if fold(lone) == fold(document.name) or (is_a_title and not document.name):
                document.name = lone
                blocks.remove(headings[0])
        self._own(_TITLE.sub("", self._front, 1).strip(), 1)
        if opening and blocks and blocks[0][0].type != "heading_open":
            self._open(document.name or opening)
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            is_empty = following is None or following[0].type == "heading_open"
            self._read_block(block, is_empty)
        return document

    def _read_block(self, block: Sequence[Token], has_nothing_under: bool) -> None:
        line, source = self._source(block)
        match block[0].type:
            case "heading_open" if has_nothing_under or not self._heading(block):
                self._open("")
                self._own(block[1].content, line)
            case "heading_open":
                self._open(self._heading(block))
                self._figures_in(block[1].content, line)
            case "blockquote_open":
                self._quote(_QUOTE_MARK.sub("", source), line)
            case "bullet_list_open" | "ordered_list_open":
                for item in _blocks(block[1:-1], level=1):
                    self._add(_unlisted(self._source(item)[1]), self._source(item)[0], None)
            case "table_open" if self._took_adversaries(block):
                self._runs_on = None
            case "fence" | "code_block":
                self._own(source, line)
            case "hr":
                self._runs_on = None
            case _:
                self._own(_without_links(self._figures_in(source, line)), line)

    def _open(self, title: str) -> None:
        """Notes find their scene by its title, so one that comes again gets a number."""
        self._scene, self._runs_on = title, None
        while title and self._titles[fold(self._scene)]:
            self._titles[fold(title)] += 1
            self._scene = f"{title} {self._titles[fold(title)]}"
        if title:
            self._titles[fold(self._scene)] = 1
            self._document.scenes.append(self._scene)

    def _quote(self, source: str, line: int) -> None:
        if callout := _CALLOUT.match(source):
            genre = Genre.ALOUD if fold(callout["kind"]) in _ALOUD else Genre.REMARK
            title, source = callout["title"], source[callout.end() :]
            # One with nothing under its title has its text there.
            self._add(source or title, line + bool(source), genre, title if source else "")
        else:
            self._add(source, line, Genre.ALOUD)

    def _add(self, source: str, line: int, genre: Genre | None, title: str = "") -> None:
        """A text that the GM may let out. The comments that an editor would hide stay the GM's."""
        with Spot(self._document.file, line).blamed():
            limits.check_text(source, optional=True)
        comments = [found[1] or found[2] or "" for found in _COMMENT.finditer(source)]
        text = _without_links(self._figures_in(_COMMENT.sub("", source), line))
        if text or title:
            self._append(Piece(text=text or title, genre=genre, title=title if text else ""), line)
        for comment in comments:
            self._own(comment.strip(), line)

    def _own(self, text: str, line: int) -> None:
        """The GM's own paragraphs that follow each other make one note."""
        last = self._runs_on
        if text and last and len(last.text) + len(text) + 2 <= limits.TEXT_LENGTH:
            last.text += f"\n\n{text}"
        elif text:
            self._append(piece := Piece(text=text, genre=Genre.REMARK), line)
            self._runs_on = piece

    def _append(self, piece: Piece, line: int) -> None:
        with Spot(self._document.file, line).blamed():
            limits.check_text(piece.text, optional=True)
            limits.check_text(piece.title, optional=True)
            check_count(len(self._document.pieces) + 1)
        piece.scene, self._runs_on = self._scene, None
        self._document.pieces.append(piece)

    def _figures_in(self, source: str, line: int) -> str:
        """Take the pictures out of a text. What is written of one may give a secret away."""

        def take(found: re.Match[str]) -> str:
            if (figure := self._figure(found, line + source.count("\n", 0, found.start()))) is None:
                return found[0]
            written = (found["alt"], found["size"], (found["tip"] or "").strip(' "'))
            title = " ".join(words for words in written if words and not words.isdecimal())
            self._append(Piece(title=title or figure.name, figure=figure), figure.spot.number)
            return ""

        with Spot(self._document.file, line).blamed():
            limits.check_text(max(source.split("\n"), key=len), optional=True)
        return _PICTURE.sub(take, source).strip()

    def _figure(self, found: re.Match[str], line: int) -> Figure | None:
        spot = Spot(self._document.file, line)
        if found["name"]:
            return Figure(found["name"].strip(), spot, anywhere=True)
        label = normalizeReference(found["label"] or found["alt"])
        if label in self._embedded and not (found["spaced"] or found["path"]):
            return Figure(found["label"] or found["alt"], spot, base64=self._embedded[label])
        defined = self._found.get("references", {}).get(label, {}).get("href")
        path = found["spaced"] or found["path"] or defined
        return Figure(unquote(path), spot) if path else None

    def _took_adversaries(self, block: Sequence[Token]) -> bool:
        return tables.add_adversaries(self._document, self._rows(block), self._game, self._scene)

    def _rows(self, block: Sequence[Token]) -> Iterator[tables.Row]:
        """The cells come from the lines, since the parser drops those that have no heading."""
        for line, source in (self._source([token]) for token in block if token.type == "tr_open"):
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", source.strip()))
            read = [self._cell(cell.strip().replace("\\|", "|"), line) for cell in cells]
            yield Spot(self._document.file, line), read

    def _cell(self, source: str, line: int) -> str:
        with Spot(self._document.file, line).blamed():
            limits.check_text(source, optional=True)
        if (found := _PICTURE.fullmatch(source)) and (figure := self._figure(found, line)):
            return figure.name
        return plain(re.sub(r"<br ?/?>", "\n", _without_links(source)))

    def _heading(self, block: Sequence[Token]) -> str:
        return self._title(block[1].content, self._source(block)[0])

    def _title(self, source: str, line: int) -> str:
        with Spot(self._document.file, line).blamed():
            limits.check_text(source, optional=True)
            words = _without_links(_PICTURE.sub("", _COMMENT.sub("", source)))
            limits.check_name(title := " ".join(plain(words).split()), optional=True)
        return title

    def _source(self, block: Sequence[Token]) -> tuple[int, str]:
        first, last = block[0].map or (0, 0)
        return first + 1, "\n".join(self._lines[first:last]).strip("\n")


def _blocks(tokens: Sequence[Token], level: int) -> list[list[Token]]:
    """Each block at this depth, with the tokens inside it."""
    blocks: list[list[Token]] = []
    for token in tokens:
        if token.level == level and token.nesting >= 0:
            blocks.append([])
        blocks[-1].append(token)
    return blocks


def _unlisted(item: str) -> str:
    first, _break, rest = item.partition("\n")
    return f"{_ITEM_MARK.sub('', first, 1)}\n{dedent(rest)}".strip()


def _without_links(text: str) -> str:
    """A link to another note leaves its words, since that note's name may be a secret."""

    def words(link: re.Match[str]) -> str:
        target = link["spaced"] or link["path"] or ""
        return f"{link['words']} ({target})" if "://" in target else link["words"]

    return _LINK.sub(words, _WIKILINK.sub(r"\1", text))
