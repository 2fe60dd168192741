"""The recap as Discord messages, cut between scenes if possible, else between lines."""

from collections.abc import Iterable, Iterator

from greffe.projections.recap.formats.markdown import Writer
from greffe.projections.recap.model import Recap

MESSAGE_LENGTH = 2000
# What separates the messages when they are written one after another.
SEPARATOR = "\n\n- - - - - - - - ✂\n\n"


def messages(recap: Recap) -> list[str]:
    # Discord prints a ">" that nothing follows.
    writer = Writer(entities={}, blank="\u200b")
    notice = f"**{writer.inline(recap.notice)}**\n" if recap.notice else ""
    room = MESSAGE_LENGTH - _length(notice)
    parts = ("\n".join(part) for story in recap.stories for part in writer.parts(recap, story))
    pieces = (piece for part in parts for piece in _cut(part, room))
    return [notice + message for message in _packed(pieces, room)]


def render(recap: Recap) -> str:
    return joined(messages(recap))


def joined(texts: Iterable[str]) -> str:
    return SEPARATOR.join(texts) + "\n"


def _cut(part: str, room: int) -> Iterator[str]:
    lines = (piece for line in part.split("\n") for piece in _cut_line(line.rstrip(), room))
    return _packed(lines, room)


def _cut_line(line: str, room: int) -> Iterator[str]:
    """Only a line longer than a message is cut: at a space, and never inside an escape."""
    while _length(line) > room:
        end = room
        while (excess := _length(line[:end]) - room) > 0:
            end -= (excess + 1) // 2
        if (space := line.rfind(" ", room // 4, end)) > 0:
            end = space
        end -= (end - len(line[:end].rstrip("\\"))) % 2
        yield line[:end]
        # A zero-width space keeps what follows from being read as the start of a list.
        line = "\u200b" + line[end:].lstrip()
    yield line


def _packed(pieces: Iterable[str], room: int) -> Iterator[str]:
    message = ""
    for piece in pieces:
        if message and _length(f"{message}\n{piece}") > room:
            yield message
            message = ""
        message = f"{message}\n{piece}" if message else piece
    if message:
        yield message


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way that a client counts."""
    return len(text.encode("utf-16-le")) // 2
