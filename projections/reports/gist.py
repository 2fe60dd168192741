"""An audit's first sentences: what a roll needed, what it made, when its numbers were fixed."""

from collections import defaultdict
from collections.abc import Iterator

from greffe.domain.campaign.free_dice import FreeRolled, RollShown
from greffe.projections.moments import Moment
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.provenance import sealed_values
from greffe.projections.text.dates import day_in_words
from greffe.projections.text.language import _, labelled, listing
from greffe.projections.wording import games
from greffe.projections.wording.dice import how_near


def gist(episode: Episode, number: int) -> str:
    """Of an entry as it now counts. It names only the sealed values that the entry has opened."""
    moment = episode.as_told(episode.at(number)).own
    if moment.entry.is_withheld or moment.is_unsure:
        return ""
    return " ".join([*_margin(moment), *_fixed(episode, moment)])


def _margin(moment: Moment) -> Iterator[str]:
    shown = moment.entry.find(RollShown)
    if (free := shown.roll if shown else moment.entry.find(FreeRolled)) is None:
        yield from games.audit(moment.game).margin(moment)
    elif free.dd is not None:
        yield how_near(free.dd, free.total)


def _fixed(episode: Episode, moment: Moment) -> Iterator[str]:
    values: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for fixed in sealed_values(moment):
        values[_when(episode, moment, fixed.entry)][fixed.name].append(fixed.value)
    for when, sheets in values.items():
        named = (f"{listing(own)} ({name})" for name, own in sheets.items())
        yield f"{labelled(when, ', '.join(named))}."


def _when(episode: Episode, moment: Moment, sealed_in: int) -> str:
    if sealed_in >= moment.after.session_entry:
        return _("Fixed in secret earlier in this session")
    if day := episode.record.entry(sealed_in).at.partition("T")[0]:
        return _("Fixed in secret before this session, on {day}", day=day_in_words(day))
    return _("Fixed in secret before this session")
