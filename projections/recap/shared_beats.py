"""A session's beats: those that every game shares, among the game's own."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from greffe.domain.campaign import characters, counters, cuts, marks, scenes
from greffe.domain.campaign.free_dice import FreeRolled, RollSealed, RollShown
from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.campaign.notes import Genre, Noted
from greffe.domain.character import CharacterId
from greffe.domain.log.events import Event
from greffe.domain.log.places import AFTER, Place
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.disputes import with_remarks
from greffe.projections.recap.games import story_of
from greffe.projections.recap.mechanics import as_logged, moves, throw
from greffe.projections.sessions.asides import Aside
from greffe.projections.sessions.episode import Episode
from greffe.projections.text import lines
from greffe.projections.text.language import _, labelled, listing
from greffe.projections.text.lines import dotted
from greffe.projections.wording.entries import signed, spoken_line
from greffe.projections.wording.rolls import roll_of
from greffe.projections.wording.sheets import changed_characters


def story_beats(episode: Episode) -> list[Beat]:
    """All that a session's story tells, each correction in its place."""
    live = episode.live
    fixing = {moment.number for moment in live if moment.entry.find(Fixing)}
    shared = (beat for m in live for event in m.entry.events for beat in _beats(event, m))
    own = story_of(episode.table.game).beats(live)
    every = (*shared, *_comings_and_goings(live), *_free_rolls(live), *own)
    told = with_remarks(episode, (b for b in every if b.key or b.entry not in fixing))
    told += (note_beat(note, m) for m, note in later_notes(episode) if note.after)
    told += (beat for moment in episode.fixes() for beat in _fix(moment))
    return sorted(told, key=partial(place_of, episode))


def place_of(episode: Episode, beat: Beat) -> Place:
    """An aside follows whatever was last recorded, and moves with no correction."""
    if beat.kind is Kind.SECRET:
        return beat.entry, AFTER + 1, 0
    return episode.places.of(beat.entry)


def note_beat(note: Noted, moment: Moment) -> Beat:
    beat = _as_written(Beat(Kind.NOTE, moment.number, note.text), note)
    if note.speaker is not None:
        speaker = signed(moment.name(note.speaker), moment)
        return replace(beat, kind=Kind.QUOTE, who=(note.speaker,), label=speaker)
    # A picture, a letter or a text read aloud was prepared too, but is no discovery.
    if note.revealed and note.text and note.genre is None:
        return replace(beat, kind=Kind.REVEAL, label=_("Brought to light"), key=True)
    return beat


def later_notes(episode: Episode) -> list[tuple[Moment, Noted]]:
    """What was added to the story during later sessions."""
    notes = ((m, note) for m in episode.afterwords() for note in m.entry.all(Noted))
    return [(moment, note) for moment, note in notes if _is_of_the_story(note)]


def summary_of(episode: Episode) -> Beat | None:
    """The GM's own summary of a session. Of several, the latest that stands counts."""
    found = [Beat(Kind.NOTE, m.number, note.text) for m, note in _notes(episode) if note.summary]
    return found[-1] if found else None


def memories(episode: Episode) -> list[Beat]:
    """Of a character's, the latest counts."""
    kept = ((m, note) for m, note in _notes(episode) if note.genre is Genre.MEMORY)
    return list({note.speaker: note_beat(note, m) for m, note in kept}.values())


def aside_beat(aside: Aside) -> Beat:
    text = spoken_line(aside.text, aside.speaker)
    who = (aside.to,) if aside.to else ()
    return _as_written(Beat(Kind.SECRET, aside.after, text, who, aside.label), aside)


def _notes(episode: Episode) -> Iterator[tuple[Moment, Noted]]:
    """A session's notes, whenever they were written."""
    for moment in episode.live:
        yield from ((moment, note) for note in moment.entry.all(Noted) if not note.past_session)
    for moment in episode.afterwords():
        yield from ((moment, note) for note in moment.entry.all(Noted))


def _is_of_the_story(note: Noted) -> bool:
    return not note.summary and note.genre is not Genre.MEMORY


def _as_written(beat: Beat, note: Noted | Aside) -> Beat:
    return replace(beat, picture=note.picture, genre=note.genre, markdown=note.markdown)


def _beats(event: Event, moment: Moment) -> Iterator[Beat]:
    number = moment.number
    match event:
        case Noted(past_session=None) if _is_of_the_story(event):
            yield note_beat(event, moment)
        case scenes.ChapterEnded(title):
            yield Beat(Kind.BREAK, number, dotted(_("End of the chapter"), title))
        case scenes.ScenarioStarted(title) if moment.before.session:
            yield Beat(Kind.BREAK, number, labelled(_("Scenario"), title))
        case characters.CharacterRetired(who) if moment.after.characters[who].is_player:
            text = _("{name} leaves the campaign.", name=moment.name(who))
            yield Beat(Kind.TURN, number, text, (who,), key=True)
        case marks.Marked() | marks.Unmarked():
            yield from as_logged(event, moment)
        # Setting a counter, with no reason given, is bookkeeping.
        case counters.CounterMoved() if event.why or not getattr(moment.entry.command, "sets", 0):
            yield from as_logged(event, moment)


def _comings_and_goings(moments: Sequence[Moment]) -> Iterator[Beat]:
    """As stage directions, since a name may stand for one or for many."""
    for moment in moments:
        entry = moment.entry
        group: Sequence[CharacterId] = ()
        match entry.command:
            case scenes.Enter() | characters.Introduce():
                label, group = _("Enter"), [event.who for event in entry.all(scenes.Entered)]
            case scenes.Leave() | scenes.Excuse():
                label, group = _("Exit"), [event.who for event in entry.all(scenes.Left)]
            case cuts.Cut() if (cut := entry.find(cuts.SceneCut)) and not cut.is_new:
                label, group = _("Enter"), cut.cast
            case _ if moment.before.in_session:
                added = entry.all(characters.CharacterAdded)
                label, group = _("New in the story"), [e.who for e in added if not e.sheet.npc]
        if group:
            text = labelled(label, listing(map(moment.name, group)))
            yield Beat(Kind.EVENT, moment.number, text, tuple(group))


def _free_rolls(moments: Sequence[Moment]) -> Iterator[Beat]:
    """A secret roll that the session shows is told where it is shown."""
    shown = {event.entry for moment in moments for event in moment.entry.all(RollShown)}
    sealed = {moment.number for moment in moments if moment.entry.find(RollSealed)}
    for moment in moments:
        number, entry = moment.number, moment.entry
        if number in sealed - shown:
            yield Beat(Kind.MINOR, number, _("The GM rolls behind the screen."))
        elif (showing := entry.find(RollShown)) and (roll := roll_of(moment)):
            yield Beat(
                Kind.ROLL,
                number,
                throws=(throw(moment, roll),),
                remarks=(_("Rolled earlier, behind the screen."),),
                also=tuple(sealed & {showing.entry}),
            )
        elif entry.find(FreeRolled) and (roll := roll_of(moment)):
            kind, who = Kind.ROLL if roll.label else Kind.MINOR, (entry.by,) if entry.by else ()
            yield Beat(kind, number, who=who, throws=(throw(moment, roll),))


def _fix(moment: Moment) -> Iterator[Beat]:
    """A fix is told beside its entry, and by its amount: a later day's levels would mislead."""
    (fixing,) = moment.entry.all(Fixing)
    why = getattr(moment.entry.command, "why", "")
    changed = changed_characters(moment.before, moment.after)
    amounts = [
        dotted(move.name, f"{move.meter.label} {lines.signed(move.meter.value - move.was)}")
        for character in changed
        for move in moves(moment.before, moment.after, character.id)
    ]
    if amounts:
        text = labelled(_("A later correction"), dotted(", ".join(amounts), why))
        yield Beat(Kind.EVENT, fixing.entry, text, tuple(character.id for character in changed))
