"""Runs of like entries, and of like names, which a story tells in one breath."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import groupby

from greffe.domain.basics.names import numbered
from greffe.domain.campaign.calls import Call, Decline
from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.campaign.mending.disputes import Dispute, Disputed, Ruled, Verdict
from greffe.domain.campaign.mending.rewording import Retitle, Reword
from greffe.domain.campaign.sessions import GiveWord, RenewDice
from greffe.domain.table import CharacterId
from greffe.projections.moments import Moment
from greffe.projections.text.language import _, listing, plural

# What happens at the table and not in the story, and so interrupts nothing.
_TABLE_TALK = (Call, Decline, Dispute, Verdict, Reword, Retitle, GiveWord, RenewDice)
_MOST_NUMBERED = 4


def runs(moments: Iterable[Moment], key: Callable[[Moment], Hashable]) -> Iterator[list[Moment]]:
    """The neighbours that share a key. A moment whose key is None is in no run."""
    story = (
        moment
        for moment in moments
        if not isinstance(moment.entry.command, _TABLE_TALK) and not moment.entry.find(Fixing)
    )
    return (list(run) for shared, run in groupby(story, key) if shared is not None)


def others(run: Sequence[Moment]) -> tuple[int, ...]:
    """The entries that a beat tells `also`, when it folds a run into its first."""
    return tuple(moment.number for moment in run[1:])


def disputed_in(moments: Iterable[Moment]) -> set[int]:
    """The entries that these dispute or rule on."""
    events = (event for moment in moments for event in moment.entry.events)
    return {event.entry for event in events if isinstance(event, Disputed | Ruled)}


def names(moment: Moment, group: Iterable[CharacterId]) -> str:
    """In the order of the cast and not of play, so that a group stays together."""
    named = set(group)
    return company(
        character.name for character in moment.after.characters.values() if character.id in named
    )


def said_of(
    one: str, many: str, moment: Moment, group: Collection[CharacterId], **facts: object
) -> str:
    """A message whose subject is a group's `names`, and agrees with it. Of nobody, nothing."""
    return plural(one, many, len(group), names=names(moment, group), **facts) if group else ""


def company(called: Iterable[str]) -> str:
    """A list of names, which gives a group's name once: `Guard 1, 2 and 3`."""
    groups: dict[str, list[str]] = defaultdict(list)
    for name in called:
        stem, number = numbered(name)
        groups[stem if number else ""].append(name)
    loners = groups.pop("", [])
    return listing([*loners, *(part for group in groups.values() for part in _group(group))])


def _group(members: list[str]) -> list[str]:
    """A name has no known plural, so a crowd is its first member and a count of the others."""
    first, *rest = sorted(members, key=lambda name: int(numbered(name)[1]))
    if len(members) > _MOST_NUMBERED:
        return [first, _("{count} more of that kind", count=_spelt(len(rest)))]
    return [first, *(numbered(name)[1] if len(rest) > 1 else name for name in rest)]


def _spelt(count: int) -> str:
    words = _("one two three four five six seven eight nine ten eleven twelve").split()
    return words[count - 1] if count <= len(words) else str(count)
