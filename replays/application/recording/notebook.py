"""Commands on the GM's notebook. No result or refusal holds a note's text, or a typed name."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain import screen
from greffe.domain.basics import limits, names
from greffe.domain.campaign.notes import Note, session_for_note
from greffe.domain.table import AnyTable, CharacterId
from greffe.projections.models.pages import note_id
from greffe.projections.text.language import N_, _
from greffe.replays.application.recording.recorder import Recorder
from greffe.replays.application.recording.requests import without_echo
from greffe.replays.application.recording.results import Recorded
from greffe.replays.errors import GreffeError

V = TypeVar("V")


class NoteSecretly(Struct, frozen=True):
    """`about` is a name as it was typed, since it may be one from behind the screen."""

    text: str
    speaker: CharacterId | None = None
    to: tuple[CharacterId, ...] = ()
    session: int | None = None
    about: str | None = None
    scene: str | None = None

    def open_to(self, who: CharacterId) -> bool:
        """A seat may pass the GM a note, in its own name."""
        return self == NoteSecretly(self.text, who)

    def submit(self, recorder: Recorder) -> Recorded:
        table, behind = recorder.table, recorder.screen
        limits.check_text(self.text)
        if self.scene is not None:
            limits.check_name(self.scene)
        noted = screen.SecretNoted(
            self.text,
            session_for_note(table, self.session),
            self.speaker,
            to=self.to[0] if self.to else None,
            also_to=self.to[1:],
            about=None if self.about is None else subject(self.about, table, _foes(recorder)),
            scene=self.scene or "",
            number=None if recorder.amending else behind.notes_written(behind.head) + 1,
            passed=recorder.by is not None,
            waits=bool(self.to and self.scene),
        )
        recorded = recorder.conceal(noted)
        if noted.passed:
            return recorded  # Its S number would say how many secrets there are.
        if noted.waits:
            recorded = replace(recorded, outcome=N_("It waits for its scene. Then type: send {id}"))
        return replace(recorded, note_id=note_id(behind.note_number(behind.head)))


class SendWhisper(Struct, frozen=True):
    number: int

    def submit(self, recorder: Recorder) -> Recorded:
        table, shown = recorder.table, note_id(self.number)
        note = _still_secret(recorder, self.number)
        noted = note.noted
        if not noted.listeners:
            message = _("{id} is no whisper. To tell everyone, use: reveal {id}", id=shown)
            raise GreffeError("not_a_whisper", message)
        if not note.waits:
            raise GreffeError("already_sent", _("{id} has reached its listeners.", id=shown))
        if any(who and who not in table.characters for who in (noted.speaker, *noted.listeners)):
            message = _("{id} names someone who is gone. Write the whisper again.", id=shown)
            raise GreffeError("no_such_character", message)
        sent = screen.WhisperSent(note.entry, noted.session, table.current_session)
        return replace(recorder.conceal(sent), note_id=shown, outcome=N_("The whisper is sent."))


class RewordNote(Struct, frozen=True):
    number: int
    text: str

    def submit(self, recorder: Recorder) -> Recorded:
        limits.check_text(self.text)
        note = _still_secret(recorder, self.number)
        reworded = screen.SecretReworded(note.entry, note.noted.session, self.text)
        return replace(recorder.conceal(reworded), note_id=note_id(self.number))


class RetractNote(Struct, frozen=True):
    number: int

    def submit(self, recorder: Recorder) -> Recorded:
        note = _still_secret(recorder, self.number)
        retracted = screen.SecretRetracted(note.entry, note.noted.session)
        return replace(recorder.conceal(retracted), note_id=note_id(self.number))


class RevealNote(Struct, frozen=True):
    number: int

    def submit(self, recorder: Recorder) -> Recorded:
        if recorder.amending:
            # An amended reveal stays revealed, so the first secret would pass for told.
            message = _("A reveal cannot replace another command. Use undo, then reveal.")
            raise GreffeError("another_kind", message)
        note = _still_secret(recorder, self.number)
        if note.waits:
            message = _(
                "{id} is a whisper that waits. To give it to its listeners alone, use: send {id}",
                id=note_id(self.number),
            )
            raise GreffeError("whisper_waits", message)
        noted = note.noted
        speaker = noted.speaker if noted.speaker in recorder.table.characters else None
        backing = screen.SecretRevealed(recorder.history.head + 1, note.entry, noted.session)
        return recorder.publish(Note(noted.text, speaker, revealed=True), backing)


def subject(typed: str, table: AnyTable, unseen: Sequence[tuple[str, V]]) -> V | CharacterId:
    """Whom a name fits best, on the table or among those that only the screen knows."""
    limits.check_name(typed)
    public = names.fit(typed, (character.name for character in table.characters.values()))
    hidden = names.fit(typed, (name for name, _who in unseen))
    found: set[V | CharacterId] = set()
    if hidden >= public:
        found.update(who for _name, who in names.best(typed, unseen))
    if public >= hidden:
        with without_echo():
            found.add(table.named(typed).id)
    if len(found) > 1:
        message = _("This could be more than one character. Type more of the name.")
        raise GreffeError("ambiguous_name", message)
    return found.pop()


def _foes(recorder: Recorder) -> list[tuple[str, CharacterId | int]]:
    """The adversaries by their real names, but for those who have come and gone."""
    foes: list[tuple[str, CharacterId | int]] = []
    for foe in recorder.screen.adversaries():
        if foe.who is None:
            foes.append((foe.sheet.name, foe.number))
        elif foe.who in recorder.table.characters:
            foes.append((foe.sheet.name, foe.who))
    return foes


def _still_secret(recorder: Recorder, number: int) -> screen.SecretNote:
    if (note := recorder.screen.notebook().get(number)) is None:
        message = _("The notebook has no {id}. See: notes --gm", id=note_id(number))
        raise GreffeError("no_such_note", message)
    if note.revealed_in:
        message = _(
            "{id} is already revealed. It is now the public note of entry {entry}.",
            id=note_id(number),
            entry=note.revealed_in,
        )
        raise GreffeError("already_revealed", message)
    return note
