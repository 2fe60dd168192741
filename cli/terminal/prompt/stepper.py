"""`replay --step`: one entry at a time, with the sheets as they then stood."""

from collections.abc import Sequence
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from greffe.cli.terminal.prompt.display import as_text
from greffe.projections.reports.listings import Item
from greffe.projections.reports.status import glance
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone


def step_through(items: Sequence[Item]) -> None:
    position = 0

    def frame() -> ANSI:
        item = items[position]
        keys = _("→ or Space: next · ← or b: back · Home, End · q: leave")
        hint = Line(f"{position + 1}/{len(items)} · {keys}", Tone.QUIET)
        return as_text([hint, Line(), *glance(item.moment.after), Line(), *item.lines()])

    def move(by: int, event: KeyPressEvent) -> None:
        nonlocal position
        position = min(max(position + by, 0), len(items) - 1)

    bindings = KeyBindings()
    moves = {
        1: "right down space enter n",
        -1: "left up backspace b p",
        len(items) + 1: "end",
        -len(items) - 1: "home",
    }
    for by, names in moves.items():
        for name in names.split():
            bindings.add(name)(partial(move, by))
    for name in ("q", "c-c", "c-d"):
        bindings.add(name)(lambda event: event.app.exit())
    window = Window(FormattedTextControl(frame, show_cursor=False), wrap_lines=True)
    Application[None](Layout(window), key_bindings=bindings).run()
