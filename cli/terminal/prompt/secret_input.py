"""Asking for a text that nobody else may read."""

import sys

from greffe.cli.terminal.output.terminal import is_terminal
from greffe.domain.basics.limits import TEXT_LENGTH
from greffe.projections.text.language import _


def ask(from_input: bool, kept: str = "") -> str | None:
    """On a terminal, the text starts as `kept`."""
    if is_terminal(sys.stdin):
        return _typed(kept)
    if not from_input:
        return None
    from greffe.cli.terminal.scripts.reading import decode_text

    # Enough bytes to tell, in any encoding, that a text is over its limit.
    return decode_text(sys.stdin.buffer.read(8 * TEXT_LENGTH))


def _typed(kept: str) -> str:
    """Unlike `getpass`, this lets the text be edited, and takes all the lines of a paste."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import DummyHistory
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.keys import Keys
    from prompt_toolkit.output import create_output

    bindings = KeyBindings()

    @bindings.add("enter")
    @bindings.add("c-j")
    def end_unless_pasted(event: KeyPressEvent) -> None:
        # Not every terminal marks a paste, but no typist has more keys waiting behind Enter.
        if any(key.key != Keys.CPRResponse for key in event.app.key_processor.input_queue):
            event.current_buffer.insert_text("\n")
        else:
            event.current_buffer.validate_and_handle()

    session: PromptSession[str] = PromptSession(
        _("Text (not shown): "),
        is_password=True,
        history=DummyHistory(),
        key_bindings=bindings,
        erase_when_done=True,
        output=create_output(sys.stderr),
    )
    try:
        return session.prompt(default=kept)
    except EOFError:
        return ""
