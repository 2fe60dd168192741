"""Keeping the text of a secret line that was refused, since the line itself is wiped."""

import re
from collections import deque

from greffe.cli.dispatch import register
from greffe.cli.grammar.shorthand import option_named
from greffe.cli.prompt.secret_input import ask

_QUOTED = re.compile('"([^"]*)"?|“([^”]*)”?|«([^»]*)»?')


class Keepsake:
    """The text stays in memory only, until a command takes it or another replaces it."""

    def __init__(self) -> None:
        self._kept = self._asked = ""

    def ask(self, from_input: bool) -> str | None:
        self._asked = ask(from_input, self._kept) or ""
        return self._asked

    def accepted(self) -> None:
        if self._asked:
            self._kept = self._asked = ""

    def refused(self, game: str, secret_line: str) -> bool:
        """Keep what was typed for the refused command, and say whether there was anything."""
        text, self._asked = self._asked or text_of(game, secret_line), ""
        self._kept = text or self._kept
        return bool(text)


def text_of(game: str, line: str) -> str:
    """The text of a line that may be malformed, if its verb takes one."""
    words = _QUOTED.sub(" _ ", line).split()
    while words and not (register.verb_length(game, words) or register.verb_length(None, words)):
        del words[0]
    if (found := register.find(game, words) or register.find(None, words)) is None:
        return ""
    verb, left = found[0], deque(found[1])
    if verb.wraps:
        return text_of(game, line.strip().partition(" ")[2])
    if not verb.arguments or verb.arguments[-1].metavar != "TEXT":
        return ""
    loose: list[str] = []
    while left:
        if not (word := left.popleft()).startswith(("--", "–", "—")):
            loose.append(word)
        elif (
            (option := option_named(verb, word)) and not option.is_flag and left and "=" not in word
        ):
            left.popleft()
    text = loose[len(verb.arguments) - 1 :]
    if "_" in text:
        return max(map("".join, _QUOTED.findall(line)), key=len).strip()
    return " ".join(text)
