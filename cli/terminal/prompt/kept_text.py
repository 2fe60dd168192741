"""Keeping the text of a secret line that was refused, since the line itself is wiped."""

import re
from collections.abc import Sequence

from msgspec import Struct

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.parsing import unquoted, words
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.shorthand import LongForm
from greffe.cli.terminal.parsing.verb import Verb
from greffe.cli.terminal.prompt.secret_input import ask
from greffe.domain.basics import names
from greffe.domain.dice.notation import looks_like_dice
from greffe.replays.errors import GreffeError

_PIECE = re.compile(r'"([^"]*)"?|“([^”]*)”?|«([^»]*)»?|[^\s"“«]+')


class Guess(Struct, frozen=True):
    """What a line seems to say, even if it is malformed.

    It is `doubtful` if it is refused as a possible secret, and `public` if its verb can keep a
    secret but was not told to.
    """

    verb: str = ""
    text: str = ""
    doubtful: bool = False
    public: bool = False


class KeptText:
    """The text stays in memory only, until a command takes it or another replaces it.

    It is offered only to the verb that it was typed for, and only on a line that keeps it secret.
    """

    def __init__(self) -> None:
        self._kept = self._line = Guess()
        self._asked = ""

    def begin(self, secret_line: Guess | None) -> None:
        self._line, self._asked = secret_line or Guess(), ""

    def ask(self, from_input: bool) -> str | None:
        self._asked = ask(from_input, self._kept.text if self._is_for_this_line() else "") or ""
        return self._asked

    def accepted(self) -> None:
        if (self._asked or self._line.text) and self._is_for_this_line():
            self._kept = Guess()

    def refused(self) -> bool:
        """Keep what was typed for the refused command, and say whether there was anything."""
        if not self._line.verb or not (text := self._asked or self._line.text):
            return False
        self._kept = Guess(self._line.verb, text)
        return True

    def _is_for_this_line(self) -> bool:
        return self._line.verb == self._kept.verb and not self._line.public


def guess_at(game: str, line: str, lexicon: Lexicon) -> Guess:
    typed = _split(line)
    if typed and unquoted.not_a_verb(typed[0]) and not names.fit(typed[0], lexicon.cast()):
        return Guess(doubtful=True)
    if (found := _innermost_verb(game, typed)) is None:
        return Guess()
    verb, form = found[0], LongForm(*found, lexicon)
    public = "--secret" in verb.options and form.given.isdisjoint(("--secret", "--to"))
    return Guess(verb.name, _text(verb, form), form.doubt is not None, public)


def _split(line: str) -> list[str]:
    try:
        return words.split(line)
    except GreffeError:
        return [
            words.Quoted(piece[piece.lastindex].strip()) if piece.lastindex else piece[0]
            for piece in _PIECE.finditer(line)
        ]


def _innermost_verb(game: str, typed: Sequence[str]) -> tuple[Verb, list[str]] | None:
    """Past `amend 3`, or `roll` before dice."""
    for start, word in enumerate(typed):
        rest = typed[start:]
        if looks_like_dice(word.strip("[]")):
            return register.find(None, ["dice", *rest])
        found = register.find(game, rest) or register.find(None, rest)
        if found and not found[0].wraps and found[0].name != "roll":
            return found
    return None


def _text(verb: Verb, form: LongForm) -> str:
    """None rather than a wrong one, since the GM cannot read what is offered again."""
    if not form.loose or verb.arguments[-1].metavar != "TEXT":
        return ""
    quoted = [word for word in form.loose if isinstance(word, words.Quoted)]
    bare = " ".join("_" if word in quoted else word for word in form.loose)
    if len(quoted) == 1 and (form.loose[0] is quoted[0] or unquoted.unmarked(bare) == "_"):
        return quoted[0]
    if len(form.arguments) > len(verb.arguments):
        return ""
    return unquoted.unmarked(form.arguments[-1]) if form.doubt else form.arguments[-1]
