"""The GM's half of the brief: what is still hidden, and what to type next."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from greffe.domain.basics.names import fold
from greffe.domain.campaign.notes import Genre
from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.log.taken_back import voided_by
from greffe.domain.table import AnyTable
from greffe.projections.moments import Record
from greffe.projections.reports.notebook import note_keys, note_line
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.notes import NoteView
from greffe.projections.text.language import _, labelled, plural
from greffe.projections.text.lines import Line, Tone, dotted, section
from greffe.projections.wording import games
from greffe.projections.wording.sheets import card_of

_NOTES_SHOWN = 20


class Hidden(Struct, frozen=True):
    """What a seal still covers, and whom it concerns."""

    entry: int
    name: str
    text: str


class NextMove(Struct, frozen=True):
    command: str
    purpose: str


class Preparation(Struct, frozen=True):
    """`waiting` holds the role of each adversary not yet introduced, by name."""

    clues: list[NoteView]
    scenes: list[NoteView]
    whispers: list[NoteView]
    hidden: list[Hidden]
    waiting: dict[str, str]
    advice: list[str]
    steps: list[NextMove]

    def keys(self) -> dict[str, object]:
        return {
            "clues": list(map(note_keys, self.clues)),
            "scenes_prepared": list(map(note_keys, self.scenes)),
            "whispers": list(map(note_keys, self.whispers)),
            "hidden_acts": self.hidden,
            "hidden_adversaries": list(self.waiting),
            "advice": self.advice,
            "next": self.steps,
        }

    def lines(self) -> Iterator[Line]:
        hidden = (
            Line(labelled(act.name, act.text), Tone.SECRET, margin=str(act.entry))
            for act in self.hidden
        )
        waiting = (Line(dotted(*foe), Tone.SECRET) for foe in self.waiting.items())
        yield from section(_("Clues still hidden"), _latest(self.clues))
        yield from section(_("Scenes prepared"), _latest(self.scenes))
        yield from section(_("Whispers"), _latest(self.whispers))
        yield from section(_("Acts still hidden"), hidden)
        yield from section(_("Not introduced yet"), waiting)
        yield from section(_("To keep in mind"), (Line(text, Tone.SECRET) for text in self.advice))
        steps = (Line(labelled(step.purpose, step.command)) for step in self.steps)
        yield from section(_("To go on"), steps)


def preparation(
    record: Record, secrets: Secrets, notebook: Sequence[NoteView], disputed: Sequence[int]
) -> Preparation:
    table = record.table(record.head)
    notes = [note for note in notebook if not note.revealed_in]
    clues = [note for note in notes if not note.to and note.genre is not Genre.REMARK]
    scenes = _still_to_play(record, [p for p in notes if p.scene and (p.waits or not p.to)])
    return Preparation(
        clues=[note for note in clues if note not in scenes],
        scenes=scenes,
        whispers=[note for note in notes if note.to and note not in scenes],
        hidden=[
            Hidden(aside.after, character.name, aside.text)
            for character in table.characters.values()
            for aside in secrets.sealed(character)
        ],
        waiting={foe.name: card_of(table, foe).role for foe in secrets.waiting(table)},
        advice=games.sheets(table.game).advice(table),
        steps=list(_steps(table, scenes, disputed)),
    )


def _still_to_play(record: Record, notes: Sequence[NoteView]) -> list[NoteView]:
    """Once its scene has been played, a note that was not revealed is a clue like any other."""
    since = min((note.after for note in notes), default=record.head)
    started = {
        fold(scene.title): number
        for number in range(since + 1, record.head + 1)
        if (scene := record.entry(number).find(SceneShown)) and not voided_by(record, number)
    }
    if (table := record.table(record.head)).in_session:
        started[fold(table.scene.title)] = record.head + 1
    return [note for note in notes if started.get(fold(note.scene), 0) <= note.after]


def _latest(notes: Sequence[NoteView]) -> Iterator[Line]:
    if (older := len(notes) - _NOTES_SHOWN) > 0:
        text = plural("{n} older one: notes --gm", "{n} older ones: notes --gm", older)
        yield Line(text, Tone.QUIET)
    yield from map(note_line, notes[-_NOTES_SHOWN:])


def _steps(
    table: AnyTable, scenes: Sequence[NoteView], disputed: Sequence[int]
) -> Iterator[NextMove]:
    fighting = bool(games.sheets(table.game).turns(table))
    if not table.players:
        yield NextMove(_("add --help"), _("Add the characters"))
    if table.in_session:
        yield NextMove(_("play"), _("Go on with the open session"))
    elif fighting:
        yield NextMove(_("session start --resume"), _("Go back into the fight"))
    else:
        yield NextMove(_("session start"), _("Open session {number}", number=table.session + 1))
        if table.scene.title:
            yield NextMove(_("session start --resume"), _("Or pick up the last scene"))
    if scenes:
        title = scenes[0].scene
        quoted = f"“{title}”" if '"' in title else f'"{title}"'
        yield NextMove(f"scene {quoted}", _("Play what you prepared"))
    for entry in dict.fromkeys(disputed):
        command = _("verdict {entry} upheld|overturned TEXT", entry=entry)
        yield NextMove(command, _("Settle the dispute"))
