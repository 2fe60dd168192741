"""Completion at the prompt."""

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from greffe.cli.terminal.completion.suggestions import completions
from greffe.cli.terminal.dispatch.context import Context
from greffe.projections.text.lines import harmless


class CampaignCompleter(Completer):
    def __init__(self, open_context: Callable[[], Context]) -> None:
        self._open_context = open_context

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.text_before_cursor
        with self._open_context() as context:
            start, found = completions(context, line)
        for word in found:
            yield Completion(f"{word} ", start - len(line), display=harmless(word.strip('"')))


def tab_bindings() -> KeyBindings:
    """Tab takes a lone choice at once, and otherwise walks through the choices."""
    bindings = KeyBindings()

    @bindings.add("tab", filter=~has_completions)
    def complete(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        found = list(buffer.completer.get_completions(buffer.document, CompleteEvent()))
        if len(found) == 1:
            buffer.apply_completion(found[0])
        else:
            buffer.start_completion()

    return bindings
