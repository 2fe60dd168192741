"""The sealed values that a check may use: those that the log opens, at any entry."""

from contextlib import suppress

from greffe.domain.decision import Supply
from greffe.domain.log.events import Opened
from greffe.replays.errors import GreffeError
from greffe.replays.storage.codec import UNREADABLE
from greffe.replays.storage.opening import CampaignFile, LogFile

_TAG = str(Opened.__struct_config__.tag).encode()


def supply_of(source: LogFile) -> Supply:
    """Deciding an entry again with them shows whether it held back one that was due."""
    if isinstance(source, CampaignFile):
        return source.screen.opening
    history = source.history
    found: dict[str, Opened] = {}
    lines = history.lines(range(1, history.head + 1))
    # What cannot be read is named in its turn, by the check itself.
    with suppress(*UNREADABLE, LookupError, GreffeError):
        campaign = history.campaign
        for facts in (history.codec.facts.decode(line) for line in lines if _TAG in line):
            events = (
                *facts.events,
                *(event for step in facts.again for event in step.events or ()),
            )
            found |= {e.seal: e for e in events if isinstance(e, Opened) and e.holds(campaign)}
    return lambda _entry, seal: found.get(seal)
