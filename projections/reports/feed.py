"""The feed: the latest entries of the session, without the words of what was taken back."""

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.mending.rewording import Retitled, Reworded
from greffe.domain.dice.ledger import ChainAnchored, WordGiven
from greffe.domain.log.events import Retracted, Rewind, Struck
from greffe.projections.moments import Moment, Record
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.lines import Line
from greffe.projections.wording import games
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import consequences
from greffe.projections.wording.games import Flash
from greffe.projections.wording.rolls import roll_of

_REWRITING = (Rewind, Retracted, Struck, Reworded, Retitled)


class FeedItem(Struct, frozen=True):
    number: int
    lines: list[Line]
    roll: RollView | None = None
    flashes: list[Flash] = []
    voided: bool = False
    by: str | None = None


class News(Struct, frozen=True):
    """The rows that follow those already known or, if they are `whole`, that replace them."""

    rows: list[FeedItem]
    whole: bool


def news(record: Record, since: int | None, length: int) -> News:
    """Most entries only add a row, and so cost the same however long the session is."""
    if since is not None and 0 <= record.head - since <= length:
        moments = list(record.moments(range(since + 1, record.head + 1)))
        if not any(map(_rewrites_the_feed, moments)):
            return News(list(map(_row, filter(_is_news, moments))), whole=False)
    episode = Episode(record, record.sessions)
    latest = list(filter(_is_news, episode.moments))[-length:]
    return News([_as_it_stands(episode, moment) for moment in latest], whole=True)


def _is_news(moment: Moment) -> bool:
    """Every phone gives a word unasked."""
    return not moment.entry.find(WordGiven)


def _rewrites_the_feed(moment: Moment) -> bool:
    return any(isinstance(e, _REWRITING) or e.opens_session for e in moment.entry.events)


def _as_it_stands(episode: Episode, moment: Moment) -> FeedItem:
    if moment.entry.is_withheld:
        return FeedItem(moment.number, consequences(moment)[:1])
    voided = moment.number in episode.voided
    row = _row(episode.corrected(moment.number) or moment, voided=voided)
    if moment.entry.command.precedes is None or voided:
        return row
    # What came of a late defence shows only after the attack that it stands before.
    return replace(row, flashes=_flashes(moment))


def _flashes(moment: Moment) -> list[Flash]:
    return [] if moment.is_unsure else list(games.entries(moment.game).flashes(moment))


def _row(moment: Moment, *, voided: bool = False) -> FeedItem:
    flashes = [] if voided else _flashes(moment)
    return FeedItem(
        moment.number,
        consequences(_without_anchor(moment)),
        roll_of(moment),
        flashes,
        voided,
        moment.entry.by,
    )


def _without_anchor(moment: Moment) -> Moment:
    """A page checks the anchor by itself, and its audit shows it to whoever asks."""
    events = tuple(e for e in moment.entry.events if not isinstance(e, ChainAnchored))
    return replace(moment, entry=replace(moment.entry, events=events))
