"""What an entry or a note of the notebook adds to a book."""

from collections.abc import Iterator

from greffe.domain.campaign.characters import CharacterRetired
from greffe.domain.campaign.marks import Marked
from greffe.domain.campaign.notes import Genre, Noted
from greffe.domain.character import CharacterId
from greffe.projections.book.model import Fact, Kind, Place
from greffe.projections.moments import Moment
from greffe.projections.sessions.notes import NoteView, whisper_label
from greffe.projections.text.language import _, labelled, listing
from greffe.projections.text.lines import Tone, dotted
from greffe.projections.wording import games
from greffe.projections.wording.entries import involved, signed, tell_event
from greffe.projections.wording.page_entries import page_lines
from greffe.projections.wording.rolls import roll_of
from greffe.projections.wording.sheets import changed_characters

# A fact, those whom it is known to concern, and the words in which it may name others.
Finding = tuple[Fact, set[CharacterId], str]


def findings(moment: Moment, place: Place) -> Iterator[Finding]:
    if note := moment.entry.find(Noted):
        yield _note(note, moment, place)
    elif not (moment.is_unsure or moment.entry.is_withheld):
        for text, who, words in _deeds(moment):
            yield Fact(Kind.DEED, moment.number, place, text), who, words
        for flash in games.entries(moment.game).flashes(moment):
            if flash.text:  # Words that came to light.
                fact = Fact(Kind.CLUE, moment.number, place, flash.text, label=flash.title)
                yield fact, involved(moment, None), flash.text


def from_the_notebook(note: NoteView, place: Place, *, is_gm: bool) -> Fact:
    label = whisper_label(note.to, waits=note.waits) if is_gm and note.to else note.title
    kind = Kind.WHISPER if note.to and not note.waits else Kind.SECRET
    written = (note.picture, note.genre, note.markdown)
    return Fact(kind, note.after, place, note.text, note.speaker, label, *written)


def _note(note: Noted, moment: Moment, place: Place) -> Finding:
    if note.picture or note.genre is Genre.LETTER:
        kind = Kind.DOCUMENT
    else:
        kind = Kind.CLUE if note.revealed and note.genre is not Genre.ALOUD else Kind.NOTE
    if note.past_session or note.summary:
        place = Place(note.past_session or place.session)
    speaker = signed(moment.name(note.speaker), moment) if note.speaker else ""
    written = (note.picture, note.genre, note.markdown)
    fact = Fact(kind, moment.number, place, note.text, speaker, "", *written)
    return fact, {note.speaker} if note.speaker else set(), note.text


def _deeds(moment: Moment) -> Iterator[tuple[str, set[CharacterId], str]]:
    """A player's own rolls are not on their page, where they would bury all else."""
    sheets = games.sheets(moment.game)
    was_fighting = sheets.whose_turn(moment.before) is not None
    if not was_fighting and (fighters := sheets.turns(moment.after)):
        yield labelled(_("A fight"), listing(map(moment.name, fighters))), set(fighters), ""
    elif (roll := roll_of(moment)) and (roll.label or (roll.opponent and not was_fighting)):
        against = roll.opponent and _("against {name}", name=moment.name(roll.opponent))
        text = dotted(roll.heading, against, roll.verdict)
        cast = moment.before.characters
        others = {who for who in roll.who if who in cast and not cast[who].is_player}
        yield text, others | {roll.opponent or ""}, roll.label
    if not changed_characters(moment.before, moment.after):
        return
    lasting = (event for event in moment.entry.events if type(event) in (Marked, CharacterRetired))
    turns = [line for line in page_lines(moment) if line.tone is Tone.ALARM and line.who]
    for line in (*turns, *(line for event in lasting for line in tell_event(event, moment))):
        yield str(line), {line.who or ""}, ""
