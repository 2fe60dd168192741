"""The GM's own summary of a session. Of several, the latest that stands counts."""

from greffe.domain.campaign.notes import Noted
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.beats import Beat, Kind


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
