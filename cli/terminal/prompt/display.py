"""Lines as prompt-toolkit shows them."""

import sys
from collections.abc import Iterable

from prompt_toolkit.formatted_text import ANSI

from greffe.cli.terminal.output import terminal
from greffe.projections.text.lines import Line


def as_text(lines: Iterable[Line]) -> ANSI:
    columns, colour = terminal.width(sys.stdout), terminal.has_colour(sys.stdout)
    return ANSI("\n".join(terminal.formatted(line, columns, colour) for line in lines))
