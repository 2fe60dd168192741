"""Runs of like entries, and of like names, which a story tells in one breath."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby

from greffe.domain.basics.names import numbered
from greffe.domain.campaign.calls import Call
from greffe.domain.campaign.corrections import Fixing
from greffe.domain.campaign.disputes import Dispute, Verdict
from greffe.domain.campaign.rewording import Retitle, Reword
from greffe.domain.campaign.sessions import GiveWord
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import _, listing

# What happens at the table and not in the story, and so interrupts nothing.
_TABLE_TALK = (Call, Dispute, Verdict, Reword, Retitle, GiveWord)


def runs(moments: Iterable[Moment], key: Callable[[Moment], Hashable]) -> Iterator[list[Moment]]:
    """The neighbours that share a key. A moment whose key is None is in no run."""
    story = (
        moment
        for moment in moments
        if not isinstance(moment.entry.command, _TABLE_TALK) and not moment.entry.find(Fixing)
    )
    return (list(run) for shared, run in groupby(story, key) if shared is not None)


def company(names: Iterable[str]) -> str:
    """A list of names, in which a group is `Garde 1 to 3`."""
    parts: list[str] = []
    for stem, alike in groupby(names, lambda name: numbered(name)[0]):
        group = list(alike)
        numbers = [int(numbered(name)[1] or 0) for name in group]
        first, last = min(numbers), max(numbers)
        if first and len(group) > 1 and last - first + 1 == len(group):
            span = _("{first} to {last}", first=first, last=last)
            parts += [f"{stem} {span}"] if len(group) > 2 else group
        else:
            parts += group
    return listing(parts)
