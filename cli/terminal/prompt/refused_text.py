"""Keeping the text of a secret line that was refused, since the line itself is wiped."""

from greffe.cli.terminal.prompt.secret_input import ask
from greffe.cli.terminal.prompt.typed import Typed


class Keepsake:
    """The text stays in memory only, until a command takes it or another replaces it.

    It is offered only to the verb that it was typed for, and only on a line that keeps it secret.
    """

    def __init__(self) -> None:
        self._kept = self._line = Typed()
        self._asked = ""

    def begin(self, secret_line: Typed | None) -> None:
        self._line, self._asked = secret_line or Typed(), ""

    def ask(self, from_input: bool) -> str | None:
        self._asked = ask(from_input, self._kept.text if self._is_for_this_line() else "") or ""
        return self._asked

    def accepted(self) -> None:
        if (self._asked or self._line.text) and self._is_for_this_line():
            self._kept = Typed()

    def refused(self) -> bool:
        """Keep what was typed for the refused command, and say whether there was anything."""
        if not self._line.verb or not (text := self._asked or self._line.text):
            return False
        self._kept = Typed(self._line.verb, text)
        return True

    def _is_for_this_line(self) -> bool:
        return self._line.verb == self._kept.verb and not self._line.public
