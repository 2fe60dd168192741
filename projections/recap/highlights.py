"""A session's highlights: its scenes and turning points, each in one line."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.scenes import openings
from greffe.projections.recap.shared_beats import story_beats
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import labelled
from greffe.projections.wording.entries import scene_title, spoken_line


class Highlight(Struct, frozen=True):
    """A note written `after` its entry is told there. `text` is a title, or a true sentence."""

    entry: int
    text: str
    is_turn: bool


def highlights(episode: Episode) -> list[Highlight]:
    """In the order of the story, and one at most for an entry."""
    turns = defaultdict(list)
    for beat in story_beats(episode):
        if beat.key:
            turns[beat.entry].append(in_a_line(beat))
    found = {entry: Highlight(entry, " ".join(texts), True) for entry, texts in turns.items()}
    for moment in openings(episode).values():
        found[moment.number] = Highlight(moment.number, scene_title(moment.after.scene), False)
    return sorted(found.values(), key=lambda highlight: episode.places.of(highlight.entry))


def worth_recalling(told: Sequence[Beat], turns: int, words: int) -> list[Beat]:
    """The last turning points and the last of people's words or, failing both, of the rolls."""
    said = [n for n, beat in enumerate(told) if beat.kind in (Kind.NOTE, Kind.QUOTE) and beat.text]
    kept = {*[n for n, beat in enumerate(told) if beat.key][-turns:], *said[-words:]}
    rolled = [beat for beat in told if beat.kind is Kind.ROLL]
    return [told[n] for n in sorted(kept)] or rolled[-words:]


def in_a_line(beat: Beat) -> str:
    if beat.throws:
        throw = beat.throws[0]
        return labelled(throw.roll.heading, throw.outcome) if throw.outcome else throw.roll.heading
    if beat.kind is Kind.QUOTE or (beat.kind is Kind.REVEAL and beat.who):
        return spoken_line(beat.words, beat.label)
    # An act needs its doer. A clue speaks for itself.
    return labelled(beat.label, beat.words) if beat.label and beat.who else beat.words
