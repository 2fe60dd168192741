"""An entry as a replay tells it: the log's lines, without what only serves as proof."""

from greffe.domain.campaign.free_dice import RollSealed
from greffe.domain.campaign.sessions import SessionEnded, SessionStarted
from greffe.domain.dice.ledger import ChainAnchored, WordGiven
from greffe.domain.log.events import Event
from greffe.projections.moments import Moment
from greffe.projections.text.dates import day_in_words
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording.entries import tell_event


def is_bookkeeping(moment: Moment) -> bool:
    """Whether a replay that plays by itself passes over the entry."""
    return all(isinstance(event, ChainAnchored | WordGiven) for event in moment.entry.events)


def retold(moment: Moment, lines: list[Line]) -> list[Line]:
    """Its `lines`, with no hash and with dates in words."""
    instead: dict[Line, list[Line]] = {}
    for event in moment.entry.events:
        if isinstance(event, ChainAnchored | SessionStarted | SessionEnded | RollSealed):
            first, *others = tell_event(event, moment.own)
            instead |= {first: _plainly(event, first)} | {line: [] for line in others}
    return [told for line in lines for told in instead.get(line, [line])]


def _plainly(event: Event, line: Line) -> list[Line]:
    match event:
        case SessionStarted(date=date):
            return [Line(line.text.replace(str(date), day_in_words(date)), Tone.HEADING)]
        case RollSealed():
            return [Line(_("The GM rolls behind the screen."))]
        case ChainAnchored():
            return []
    return [line]
