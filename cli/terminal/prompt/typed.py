"""What a typed line seems to say, even if it is malformed."""

import re
from collections.abc import Sequence

from msgspec import Struct

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.parsing import markers, secrecy, unquoted, words
from greffe.cli.terminal.parsing.signatures import Lexicon
from greffe.cli.terminal.parsing.verb import Verb
from greffe.domain.basics import names
from greffe.domain.dice.notation import looks_like_dice
from greffe.replays.errors import GreffeError

_PIECE = re.compile(r'"([^"]*)"?|“([^”]*)”?|«([^»]*)»?|[^\s"“«]+')


class Typed(Struct, frozen=True):
    """A line is `doubtful` if it is refused as a possible secret, and `public` if its verb can
    keep a secret but was not told to.
    """

    verb: str = ""
    text: str = ""
    doubtful: bool = False
    public: bool = False


def read(game: str, line: str, lexicon: Lexicon) -> Typed:
    if not (typed := _split(line)):
        return Typed()
    if not names.fit(typed[0], lexicon.cast()) and markers.as_verb(typed[0]):
        marked = markers.in_sentence(" ".join(typed), lexicon.players())
        return Typed("note", marked.text.strip('"') if marked else "", doubtful=True)
    if (found := _find(game, typed)) is None:
        return Typed()
    verb, rest = found
    sketch = secrecy.sketch(verb, rest, lexicon)
    text = _text(verb, sketch, lexicon)
    public = "--secret" in verb.options and sketch.options.isdisjoint(("--secret", "--to"))
    bare = " ".join("_" if isinstance(word, words.Quoted) else word for word in sketch.words)
    if (
        public
        and verb.name == "note"
        and unquoted.is_marked(names.normalised_in_pieces("NFC", bare))
    ):
        return Typed(verb.name, unquoted.unmarked(text), doubtful=True, public=True)
    return Typed(verb.name, text, secrecy.doubt(verb, rest, lexicon) is not None, public)


def _split(line: str) -> list[str]:
    try:
        return words.split(line)
    except GreffeError:
        return [
            words.Quoted(piece[piece.lastindex].strip()) if piece.lastindex else piece[0]
            for piece in _PIECE.finditer(line)
        ]


def _find(game: str, typed: Sequence[str]) -> tuple[Verb, list[str]] | None:
    """The innermost verb, past `amend 3` or `roll` before dice."""
    for start, word in enumerate(typed):
        rest = typed[start:]
        if looks_like_dice(word.strip("[]")):
            return register.find(None, ["dice", *rest])
        found = register.find(game, rest) or register.find(None, rest)
        if found and not found[0].wraps and found[0].name != "roll":
            return found
    return None


def _text(verb: Verb, sketch: secrecy.Sketch, lexicon: Lexicon) -> str:
    """None rather than a wrong one, since the GM cannot read what is offered again."""
    if not verb.arguments or verb.arguments[-1].metavar != "TEXT":
        return ""
    loose = sketch.words[len(verb.arguments) - 1 :]
    bare = " ".join("…" if isinstance(word, words.Quoted) else word for word in loose)
    quoted = [word for word in loose if isinstance(word, words.Quoted)]
    unmarked = markers.in_sentence(bare, lexicon.players())
    if len(quoted) == 1 and (loose[0] is quoted[0] or (unmarked and unmarked.text == "…")):
        return quoted[0]
    if not sketch.runs or len(loose) > len(sketch.runs[-1]):
        return ""
    text = " ".join(getattr(word, "typed", word) for word in loose)
    refused_for_it = "--secret" in verb.options and "--secret" not in sketch.options
    marked = markers.in_sentence(text, lexicon.players()) if refused_for_it else None
    return marked.text if marked else text
