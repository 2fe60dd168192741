"""The Afterwards tab: notes to add to a session, its recap, and the campaign's files."""

from itertools import groupby

from msgspec import Struct

from greffe.cli.web.forms.model import digest
from greffe.cli.web.pages.rendering import draw
from greffe.domain.campaign.notes import Note
from greffe.projections.recap.compose import cast_of
from greffe.projections.recap.formats import discord
from greffe.projections.recap.highlights import highlights
from greffe.projections.recap.shared_beats import summary_of
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.written import notes_of
from greffe.projections.text.lines import shown
from greffe.projections.wording.refusals import word
from greffe.replays.application.backups import Backup
from greffe.replays.application.view import View


class Box(Struct, frozen=True):
    """It writes the `note`, or rewords the `entry` that holds its `text` already."""

    name: str
    note: Note
    entry: int | None = None
    text: str = ""


class Prompt(Struct, frozen=True):
    """A scene or a turning point, with the lines told after it."""

    text: str
    is_turn: bool
    boxes: list[Box]


def afterwards(public: View, asked: int | None, backups: list[Backup] | None) -> str:
    """A file's secrets come only with its download. A players' log has no `backups`."""
    rows = public.sessions().rows[::-1]
    chosen = next((row for row in rows if row.number == asked), rows[0] if rows else None)
    session = ""
    if chosen:
        episode = public.episode(chosen.number)
        messages = [(digest(text), text) for text in discord.messages(public.recap(chosen.number))]
        words = (_summary(episode), _prompts(episode))
        files = (_readers(public, episode), messages)
        backup = next((shown(b.path) for b in backups or () if b.session == chosen.number), "")
        is_due = backups is not None and chosen == rows[0] and not public.table.in_session
        session = draw(
            "session", chosen, rows, backup, is_due, *words, *files, library="afterwards"
        )
    warnings = list(map(word, public.older_words()))
    return session + draw("campaign", bool(chosen), warnings, library="afterwards")


def _summary(episode: Episode) -> Box:
    note, found = Note("", session=episode.session, summary=True), summary_of(episode)
    return Box("summary", note, found.entry, found.text) if found else Box("summary", note)


def _prompts(episode: Episode) -> list[Prompt]:
    written = {n: note for n, note in notes_of(episode).items() if note.text and not note.summary}
    prompts = []
    for entry, group in groupby(highlights(episode), lambda highlight: highlight.entry):
        here, blank = list(group), Box(f"after-{entry}", Note("", after=entry))
        boxes = [
            Box(f"note-{number}", blank.note, number, note.text)
            for number, note in written.items()
            if note.after == entry
        ]
        text, is_turn = " ".join(one.text for one in here), all(one.is_turn for one in here)
        prompts.append(Prompt(text, is_turn, boxes or [blank]))
    return prompts


def _readers(public: View, episode: Episode) -> list[str]:
    """Those who were absent get a recap too. Each goes by their name of today."""
    then = {one.id: one for one in (*episode.table.players, *cast_of(episode))}
    return [(public.table.characters.get(who) or one).name for who, one in then.items()]
