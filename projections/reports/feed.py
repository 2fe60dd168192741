"""The feed: a session's entries as they now stand, without the words of what was taken back."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.domain.campaign.mending.rewording import Retitled, Reworded
from greffe.domain.campaign.notes import Noted
from greffe.domain.dice.ledger import WordGiven
from greffe.domain.log.events import Retracted, Rewind, Struck
from greffe.projections.moments import Moment, Record
from greffe.projections.reports.handouts import Handout, handout_of
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line
from greffe.projections.wording import games
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.games import Flash
from greffe.projections.wording.page_entries import measure, page_lines
from greffe.projections.wording.rolls import roll_of

_REWRITING = (Rewind, Retracted, Struck, Reworded, Retitled, Disputed, Ruled)
# By kind, which is all that is left of one that is withheld.
_CORRECTIONS = frozenset({"undo", "retract", "strike", "reword", "retitle", "dispute", "verdict"})


class FeedItem(Struct, frozen=True):
    """`remarks` say what has become of it since, and `is_said` that it is someone's own words."""

    number: int
    lines: list[Line]
    roll: RollView | None = None
    flashes: list[Flash] = []
    voided: bool = False
    by: str | None = None
    measure: str = ""
    is_said: bool = False
    remarks: tuple[str, ...] = ()
    handout: Handout | None = None

    def __hash__(self) -> int:
        """So that its drawing can be remembered, though it holds lists."""
        return self.number


class News(Struct, frozen=True):
    """The rows that follow those already known or, if they are `whole`, that replace them.

    So do the `handouts`, which are all those of the session that stand, however old.
    """

    rows: list[FeedItem]
    handouts: list[Handout]
    whole: bool


def news(record: Record, since: int | None, length: int) -> News:
    """Most entries only add a row, and so cost the same however long the session is."""
    if since is not None and 0 <= record.head - since <= length:
        moments = list(record.moments(range(since + 1, record.head + 1)))
        if not any(map(_rewrites_the_feed, moments)):
            rows = list(map(row_of, filter(_is_news, moments)))
            return News(rows, [row.handout for row in rows if row.handout], whole=False)
    episode = Episode(record, record.sessions)
    rows = [as_it_stands(episode, one) for one in _shown(episode)[-length:]]
    return News(rows, list(filter(None, map(handout_of, episode.live))), whole=True)


def evening(episode: Episode) -> list[FeedItem]:
    return [as_it_stands(episode, moment) for moment in _shown(episode)]


def as_it_stands(episode: Episode, moment: Moment) -> FeedItem:
    told = moment if moment.entry.is_withheld else episode.corrected(moment.number) or moment
    remarks = (*_changes(episode, moment), *_disputes(episode, moment))
    row = row_of(told, voided=moment.number in episode.taken_back, remarks=remarks)
    if row.voided or moment.entry.command.precedes is None:
        return row
    # What came of a late defence shows only after the attack that it stands before.
    return replace(row, flashes=_flashes(moment))


def corrects(moment: Moment) -> int | None:
    """The entry on which a correction shows, since it has no row of its own."""
    command, rewind = moment.entry.command, moment.entry.rewind
    if command.kind not in _CORRECTIONS:
        return None
    return rewind.entry if rewind else getattr(command, "entry", None)


def _shown(episode: Episode) -> list[Moment]:
    """An amendment takes the place of what it replaces, for as long as it stands."""

    def is_superseded(moment: Moment) -> bool:
        by = episode.voided.get(moment.number)
        return by is not None and bool(moment.entry.amends or episode.at(by).entry.amends)

    shown = (m for m in episode.moments if _is_news(m) and not is_superseded(m))
    return sorted(
        shown, key=lambda m: episode.places.of(m.number)[0] if m.entry.amends else m.number
    )


def _is_news(moment: Moment) -> bool:
    """Every phone gives a word unasked."""
    return moment.entry.command.kind not in _CORRECTIONS and not moment.entry.find(WordGiven)


def _rewrites_the_feed(moment: Moment) -> bool:
    entry = moment.entry
    rewrites = any(isinstance(e, _REWRITING) or e.opens_session for e in entry.events)
    return rewrites or entry.command.kind in _CORRECTIONS


def _changes(episode: Episode, moment: Moment) -> Iterator[str]:
    if moment.entry.is_withheld:
        return
    if moment.number in episode.taken_back:
        yield _("Taken back")
    elif moment.entry.amends:
        yield _("Corrected")
    if moment.is_reworded and moment.entry.by:
        yield _("Reworded by the GM.")


def _disputes(episode: Episode, moment: Moment) -> Iterator[str]:
    if amended := moment.entry.amends:
        yield from _disputes(episode, episode.at(amended))
    for later in episode.touching:
        if (raised := later.find(Disputed)) and raised.entry == moment.number:
            yield labelled(_("{name} disputes it", name=raised.by or _("A player")), raised.text)
        elif (ruled := later.find(Ruled)) and ruled.entry == moment.number:
            yield labelled(_("It stands") if ruled.upheld else _("Overturned"), ruled.text)


def _flashes(moment: Moment) -> list[Flash]:
    return [] if moment.is_unsure else list(games.entries(moment.game).flashes(moment))


def row_of(moment: Moment, *, voided: bool = False, remarks: tuple[str, ...] = ()) -> FeedItem:
    entry, game = moment.entry, moment.game
    if entry.is_withheld:
        return FeedItem(moment.number, page_lines(moment), voided=True, remarks=remarks)
    flashes = [] if voided else _flashes(moment)
    roll = roll_of(moment)
    return FeedItem(
        moment.number,
        page_lines(moment),
        roll,
        flashes,
        voided,
        entry.by,
        measure(roll, game) if roll else "",
        bool(entry.find(Noted)),
        remarks,
        None if voided else handout_of(moment),
    )
