"""A player has one memory of a session: writing another rewords it."""

from greffe.domain.campaign.mending.rewording import rewording
from greffe.domain.campaign.notes import Genre, Note
from greffe.domain.log.entry import Command
from greffe.replays.recording.recorder import Recorder


def rewritten(command: Command, recorder: Recorder) -> Command:
    """The seat names no entry, and so can reword no other. Any other command stays as it is."""
    if not (recorder.by and isinstance(command, Note) and command.genre is Genre.MEMORY):
        return command
    # Every roll comes through here, and needs neither.
    from greffe.projections.sessions.episode import Episode
    from greffe.projections.sessions.written import memory_notes

    memories = memory_notes(Episode(recorder.reading, recorder.table.session))
    own = [number for number, note in memories.items() if note.speaker == recorder.by]
    return rewording(recorder.history, own[-1], command.text) if own else command
