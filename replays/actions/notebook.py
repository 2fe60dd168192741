"""The actions on the GM's notebook. No result or refusal holds a note's text."""

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Refusal, ScreenWhy, Why
from greffe.domain.campaign.notes import Genre, Note, session_for_note
from greffe.domain.character import CharacterId
from greffe.domain.screen.folds import SecretNote
from greffe.domain.screen.secrets import (
    SecretNoted,
    SecretRetracted,
    SecretRevealed,
    SecretReworded,
    WhisperSent,
)
from greffe.domain.table import AnyTable
from greffe.projections.sessions.notes import note_id
from greffe.replays.actions.action import Action
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded


class NoteSecretly(Action, frozen=True, tag="note.secret"):
    """A secret note or, with listeners, a whisper. It may be `about` a hidden adversary."""

    text: str
    speaker: CharacterId | None = None
    to: tuple[CharacterId, ...] = ()
    session: int | None = None
    about: CharacterId | None = None
    scene: str = ""
    picture: str = ""
    genre: Genre | None = None

    def open_to(self, who: CharacterId, table: AnyTable) -> bool:
        """A seat may pass the GM a note, in its own name."""
        return self == NoteSecretly(self.text, who)

    def submit(self, recorder: Recorder) -> Recorded:
        table, behind = recorder.table, recorder.screen
        limits.check_text(self.text, optional=bool(self.picture), field="text")
        limits.check_name(self.scene, optional=True, field="scene")
        for listener in table.each_once(self.to, "to"):
            table.player(listener.id, "to")
        if self.speaker not in (None, *table.characters):
            raise Refusal(Why.NO_SUCH_CHARACTER, field="speaker")
        noted = SecretNoted(
            self.text,
            session_for_note(table, self.session),
            self.speaker,
            to=self.to[0] if self.to else None,
            also_to=self.to[1:],
            about=None if self.about is None else _subject(recorder, self.about),
            scene=self.scene,
            number=None if recorder.amending else behind.notes_written(behind.head) + 1,
            passed=recorder.by is not None,
            waits=bool(self.to and self.scene),
            picture=self.picture,
            genre=self.genre,
        )
        recorded = recorder.conceal(noted)
        if noted.passed:
            return recorded  # Its S number would say how many secrets there are.
        if noted.waits:
            recorded = replace(recorded, outcome=ScreenWhy.PREPARED)
        return replace(recorded, note_id=note_id(behind.note_number(behind.head)))


class SendWhisper(Action, frozen=True, tag="note.send"):
    number: int

    def submit(self, recorder: Recorder) -> Recorded:
        table, shown = recorder.table, note_id(self.number)
        note = still_secret(recorder, self.number)
        noted = note.noted
        if not noted.listeners:
            raise Refusal(ScreenWhy.NOT_A_WHISPER, id=shown, field="number")
        if not note.waits:
            raise Refusal(ScreenWhy.ALREADY_SENT, field="number")
        if any(who and who not in table.characters for who in (noted.speaker, *noted.listeners)):
            raise Refusal(ScreenWhy.NO_SUCH_CHARACTER, field="number")
        sent = WhisperSent(note.entry, noted.session, table.current_session)
        return replace(recorder.conceal(sent), note_id=shown, outcome=ScreenWhy.SENT)


class RewordNote(Action, frozen=True, tag="note.reword"):
    number: int
    text: str

    def submit(self, recorder: Recorder) -> Recorded:
        note = still_secret(recorder, self.number)
        limits.check_text(self.text, optional=bool(note.noted.picture), field="text")
        reworded = SecretReworded(note.entry, note.noted.session, self.text)
        return replace(recorder.conceal(reworded), note_id=note_id(self.number))


class RetractNote(Action, frozen=True, tag="note.retract"):
    number: int

    def submit(self, recorder: Recorder) -> Recorded:
        note = still_secret(recorder, self.number)
        retracted = SecretRetracted(note.entry, note.noted.session)
        return replace(recorder.conceal(retracted), note_id=note_id(self.number))


class RevealNote(Action, frozen=True, tag="note.reveal"):
    number: int

    def submit(self, recorder: Recorder) -> Recorded:
        if recorder.amending:
            # An amended reveal stays revealed, so the first secret would pass for told.
            raise Refusal(ScreenWhy.ANOTHER_KIND)
        note = still_secret(recorder, self.number)
        if note.waits:
            raise Refusal(ScreenWhy.WHISPER_WAITS, id=note_id(self.number), field="number")
        noted = note.noted
        speaker = noted.speaker if noted.speaker in recorder.table.characters else None
        backing = SecretRevealed(recorder.history.head + 1, note.entry, noted.session)
        if noted.defines:
            command = recorder.history.codec.command(noted.defines)
            return recorder.publish(command, backing)
        told = Note(
            noted.text,
            speaker,
            revealed=noted.genre is not Genre.ALOUD,
            picture=noted.picture,
            genre=None if noted.genre is Genre.REMARK else noted.genre,
            markdown=noted.markdown,
        )
        return recorder.publish(told, backing)


def _subject(recorder: Recorder, who: CharacterId) -> CharacterId | int:
    """A hidden adversary is stored by its number, since it gets a new id when introduced."""
    if who in recorder.table.characters:
        return who
    return recorder.adversary(who, "about").number


def still_secret(recorder: Recorder, number: int) -> SecretNote:
    if (note := recorder.screen.notebook().get(number)) is None:
        raise Refusal(ScreenWhy.NO_SUCH_NOTE, field="number")
    if note.revealed_in:
        raise Refusal(ScreenWhy.ALREADY_REVEALED, entry=note.revealed_in, field="number")
    return note
