"""Replacing a command's texts with references to them, before the rules see it."""

from collections.abc import Mapping

from greffe.domain.basics import limits, proofs
from greffe.domain.log.entry import Command
from greffe.domain.log.prose import Prose, Rewriter
from greffe.replays.recording.world import World


def with_references(
    command: Command, entry: int, stored: Mapping[str, str], world: World
) -> tuple[Command, tuple[Prose, ...]]:
    """The command with references, and its new texts. `stored` has those that it only repeats."""
    references, texts = dict(stored), []

    def refer(field: str, text: str) -> str:
        check = limits.check_name if field == "title" else limits.check_text
        check(text, optional=True, field="sheet.about" if field == "about" else field)
        if text.isspace():
            return ""
        if text not in references:
            texts.append(Prose(world.random_bytes(proofs.TEXT_SALT_BYTES).hex(), text))
            references[text] = texts[-1].reference(entry)
        return references[text]

    return Rewriter(refer).over(command), tuple(texts)
