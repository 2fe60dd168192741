"""The public notes of a session, whether they were written during it or later."""

from greffe.domain.campaign.notes import Genre, Noted
from greffe.domain.character import CharacterId
from greffe.projections.sessions.episode import Episode


def notes_of(episode: Episode) -> dict[int, Noted]:
    """Those that stand, by entry."""
    own = {m.number: note for m in episode.live for note in m.entry.all(Noted)}
    later = {m.number: note for m in episode.afterwords() for note in m.entry.all(Noted)}
    return {number: note for number, note in own.items() if not note.past_session} | later


def memory_notes(episode: Episode) -> dict[int, Noted]:
    notes = sorted(notes_of(episode).items())
    return {number: note for number, note in notes if note.genre is Genre.MEMORY}


def memories_of(episode: Episode) -> dict[CharacterId, str]:
    """Of a character's memories, the latest counts."""
    return {one.speaker: one.text for one in memory_notes(episode).values() if one.speaker}
