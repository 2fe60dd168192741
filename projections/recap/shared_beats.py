"""The beats that every game shares, and the lists that follow the story."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from greffe.domain.campaign import characters, scenes
from greffe.domain.campaign.free_dice import FreeRolled, RollShown
from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.campaign.notes import Noted
from greffe.domain.log.events import Event, Voided
from greffe.domain.log.places import AFTER, Place
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised, ended, sentence
from greffe.projections.recap.games import story_of
from greffe.projections.recap.telling.cast import cast_beats
from greffe.projections.recap.telling.disputes import with_disputes
from greffe.projections.recap.telling.meters import fix_beats
from greffe.projections.sessions.asides import Aside
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.provenance import reroll_note
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import dotted
from greffe.projections.wording.entries import signed, spoken_line
from greffe.projections.wording.rolls import roll_of


def story_beats(episode: Episode) -> list[Beat]:
    """All that a session's story tells, each correction in its place."""
    fixing = {moment.number for moment in episode.live if moment.entry.find(Fixing)}
    shared = (
        beat
        for moment in episode.live
        for event in moment.entry.events
        if (beat := _beat(event, moment))
    )
    own = story_of(episode.table.game).beats(episode.live)
    every = (*shared, *cast_beats(episode.live), *own)
    told = with_disputes(episode, (b for b in every if b.key or b.entry not in fixing))
    for moment in episode.afterwords():
        told += (note_beat(note, moment) for note in moment.entry.all(Noted) if note.after)
    told += (beat for moment in episode.fixes() for beat in fix_beats(moment))
    return sorted(told, key=partial(place_of, episode))


def place_of(episode: Episode, beat: Beat) -> Place:
    """An aside follows whatever was last recorded, and moves with no correction."""
    if beat.kind is Kind.SECRET:
        return beat.entry, AFTER + 1, 0
    return episode.places.of(beat.at or beat.entry)


def note_beat(note: Noted, moment: Moment) -> Beat:
    beat = _as_written(Beat(Kind.NOTE, moment.number, note.text), note)
    if note.speaker is not None:
        speaker = signed(moment.name(note.speaker), moment)
        return replace(beat, kind=Kind.QUOTE, who=(note.speaker,), label=speaker)
    # A picture, a letter or a text read aloud was prepared too, but is no discovery.
    if note.revealed and note.text and note.genre is None:
        return replace(beat, kind=Kind.REVEAL, label=_("Brought to light"), key=True)
    return beat


def summary_of(episode: Episode) -> Beat | None:
    """The GM's own summary of a session. Of several, the latest that stands counts."""
    own = (
        (m.number, note)
        for m in episode.live
        for note in m.entry.all(Noted)
        if not note.past_session
    )
    later = ((m.number, note) for m in episode.afterwords() for note in m.entry.all(Noted))
    found = [Beat(Kind.NOTE, n, note.text) for n, note in (*own, *later) if note.summary]
    return found[-1] if found else None


def aside_beat(aside: Aside) -> Beat:
    text = spoken_line(aside.text, aside.speaker)
    return _as_written(Beat(Kind.SECRET, aside.after, text, label=aside.label), aside)


def _as_written(beat: Beat, note: Noted | Aside) -> Beat:
    return replace(beat, picture=note.picture, genre=note.genre, markdown=note.markdown)


def corrections(episode: Episode) -> Iterator[Beat]:
    """The voided rolls. Undoing a roll and making it again is a free reroll, so players see it."""
    for number, by in episode.voided.items():
        if not episode.at(number).entry.command.is_roll:
            continue
        roll, voiding = episode.rolls.get(number), episode.at(by).entry
        if voiding.amends:
            fate = _("Entry {entry} was amended in entry {by}.", entry=number, by=by)
            if (now := episode.rolls.get(by)) and now.verdict:
                fate += f" {ended(labelled(_('It became'), dotted(now.subject, now.verdict)))}"
        else:
            fate = _("Entry {entry} was undone.", entry=number)
        why = "".join(f" {sentence(void.why)}" for void in voiding.all(Voided) if void.why)
        if again := episode.rerolls.get(number):
            why += f" {reroll_note(number, again)}"
        label = roll.heading if roll else _("Secret roll")
        yield Beat(Kind.EVENT, number, fate + why, label=label, roll=roll)


def _beat(event: Event, moment: Moment) -> Beat | None:
    number = moment.number
    match event:
        case Noted(past_session=None, summary=False):
            return note_beat(event, moment)
        case FreeRolled(label=label, total=total) if label and (view := roll_of(moment)):
            text = labelled(capitalised(label), f"{view.verdict or total}.")
            return Beat(Kind.ROLL, number, text, roll=view)
        case RollShown(roll=roll):
            text = labelled(capitalised(roll.label or roll.expression), f"{roll.total}.")
            return Beat(
                Kind.REVEAL, number, text, label=_("A secret roll, now shown"), roll=roll_of(moment)
            )
        case scenes.ChapterEnded(title):
            return Beat(Kind.BREAK, number, dotted(_("End of the chapter"), title))
        case scenes.ScenarioStarted(title) if moment.before.session:
            return Beat(Kind.BREAK, number, labelled(_("Scenario"), title))
        case characters.CharacterRetired(who) if moment.after.characters[who].is_player:
            text = _("{name} leaves the campaign.", name=moment.name(who))
            return Beat(Kind.TURN, number, text, (who,), key=True)
    return None
