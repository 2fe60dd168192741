"""The GM's own summary of a session. Of several, the latest that stands counts."""

from greffe.domain.campaign.notes import Noted
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.sessions.episode import Episode


def summary_of(episode: Episode) -> Beat | None:
    own = (
        (m.number, note)
        for m in episode.live
        for note in m.entry.all(Noted)
        if not note.past_session
    )
    later = ((m.number, note) for m in episode.afterwords() for note in m.entry.all(Noted))
    found = [Beat(Kind.NOTE, n, note.text) for n, note in (*own, *later) if note.summary]
    return found[-1] if found else None
