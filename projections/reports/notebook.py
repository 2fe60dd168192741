"""The GM's notebook: secret notes and whispers, across sessions."""

from collections.abc import Iterable

from msgspec import Struct

from greffe.domain.basics.names import fold
from greffe.domain.campaign.notes import Genre
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.notes import NoteView, whisper_label
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.entries import captioned, spoken_line


class Notebook(Struct, frozen=True):
    all: list[NoteView]

    def keys(self) -> dict[str, object]:
        return {"notes": list(map(note_keys, self.all))}

    def lines(self) -> list[Line]:
        return list(map(note_line, self.all)) or [Line(_("No secret note or whisper."))]


def note_keys(note: NoteView) -> dict[str, object]:
    return {
        "id": note.id or None,
        "kind": note.kind,
        "title": note.title or None,
        "text": note.text,
        "picture": note.picture or None,
        "to": note.to,
        "waits": note.waits,
        "revealed": note.revealed_in is not None,
        "revealed_in": note.revealed_in,
        "about": note.about or None,
        "scene": note.scene or None,
        "speaker": note.speaker or None,
        "session": note.session,
    }


def note_line(note: NoteView) -> Line:
    label = dotted(
        note.title,
        note.genre is Genre.ALOUD and not note.title and _("To read aloud"),
        note.to and whisper_label(note.to, waits=note.waits),
        note.about and _("About {name}", name=note.about),
        note.scene and _("For the scene “{title}”", title=note.scene),
        note.revealed_in and _("Revealed in entry {entry}", entry=note.revealed_in),
    )
    text = spoken_line(captioned(note.text, note.picture), note.speaker)
    tone = Tone.QUIET if note.revealed_in else Tone.SECRET
    return Line(labelled(label, text) if label else text, tone, margin=note.id)


def for_this_scene(table: AnyTable, notes: Iterable[NoteView]) -> list[NoteView]:
    """What was prepared for the scene that is on."""
    if not (table.in_session and table.scene.title):
        return []
    return [note for note in notes if fold(note.scene) == fold(table.scene.title)]


def subjects(
    table: AnyTable, secrets: Secrets, notes: Iterable[NoteView]
) -> list[tuple[str, CharacterId]]:
    """The names that a note may be about, beyond those on the table."""
    return [
        *((foe.name, foe.id) for foe in secrets.waiting(table)),
        *((name, who) for who, name in secrets.real_names().items() if who in table.characters),
        *((p.about, p.subject) for p in notes if p.subject and p.subject not in table.characters),
    ]
