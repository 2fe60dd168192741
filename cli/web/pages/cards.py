"""An entry's row, laid out: its card, then a card for each turning point that it brought."""

from msgspec import Struct

from greffe.projections.reports.feed import FeedItem
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.dice import RollView


class Block(Struct, frozen=True):
    """`kind` is roll, said, heading, event or small, and `detail` its one quiet line."""

    kind: str
    title: str
    detail: str


def blocks(row: FeedItem) -> list[Block]:
    """The latest first, as in the feed."""
    runs: list[list[Line]] = [[]]
    for line in row.lines:
        if line.tone is Tone.ALARM:
            runs.append([])
        runs[-1].append(line)
    own, *events = runs
    found = [Block("event", first.text, _joined(rest)) for first, *rest in events]
    if roll := row.roll:
        # The card has room for little, so a wound comes before the dice that dealt it.
        harm = [_unnamed(line, roll) for line in own if line.tone is Tone.BAD]
        sequel = [_unnamed(line, roll) for line in own if line.tone is not Tone.BAD]
        detail = dotted(*harm, row.measure, *(sequel or [roll.label and roll.subject]))
        found.insert(0, Block("roll", roll.heading, detail))
    elif own:
        kind = "said" if row.is_said else "heading" if own[0].tone is Tone.HEADING else "small"
        found.insert(0, Block(kind, own[0].text, _joined(own[1:])))
    return found[::-1] or [Block("small", "…", "")]


def _unnamed(line: Line, roll: RollView) -> str:
    """Without a name that the card's heading already gives."""
    name, _dot, rest = line.text.partition(" · ")
    return rest if rest and name in roll.name else line.text


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)
