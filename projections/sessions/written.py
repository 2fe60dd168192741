"""What people have written in public of a session, at the time or since."""

from greffe.domain.campaign.notes import Genre, Noted
from greffe.domain.table import CharacterId
from greffe.projections.sessions.episode import Episode


def notes_of(episode: Episode) -> dict[int, Noted]:
    """Those that stand, by entry."""
    own = {m.number: note for m in episode.live for note in m.entry.all(Noted)}
    later = {m.number: note for m in episode.afterwords() for note in m.entry.all(Noted)}
    return {number: note for number, note in own.items() if not note.past_session} | later


def memories_of(episode: Episode) -> dict[CharacterId, str]:
    """Of a character's memories, the latest counts."""
    notes = (note for _number, note in sorted(notes_of(episode).items()))
    return {one.speaker: one.text for one in notes if one.speaker and one.genre is Genre.MEMORY}
