"""A QR code that a phone can scan off the terminal."""

import sys
from io import StringIO

import segno
import typer

# A theme changes only the first sixteen of a terminal's colours.
_BLACK, _WHITE = 16, 231


def print_code(link: str) -> None:
    """Black on white, with its whole margin, whatever the terminal's own colours."""
    code = segno.make_qr(link, error="l")
    if "utf" in sys.stdout.encoding.lower():
        code.terminal(drawn := StringIO(), compact=True)  # Its ink is what must be light.
        rows = [typer.style(row, fg=_WHITE, bg=_BLACK) for row in drawn.getvalue().splitlines()]
    else:
        cells = [typer.style("  ", bg=colour) for colour in (_WHITE, _BLACK)]
        rows = ["".join(cells[is_dark] for is_dark in row) for row in code.matrix_iter()]
    typer.echo("\n".join(rows))
