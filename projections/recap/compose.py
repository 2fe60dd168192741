"""Composing a recap from the public record, and from whatever asides its reader may see."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from greffe.domain.campaign.free_dice import RollSealed
from greffe.domain.campaign.seals import SealOpened
from greffe.domain.campaign.sessions import SessionEnded, SessionStarted
from greffe.domain.character import AnyCharacter
from greffe.domain.dice.ledger import ChainAnchored
from greffe.projections.moments import Moment, Record
from greffe.projections.pictures import Album
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.disputes import corrections, disputes
from greffe.projections.recap.games import story_of
from greffe.projections.recap.highlights import in_a_line, worth_recalling
from greffe.projections.recap.model import Portrait, Recap, Section, SessionRecap
from greffe.projections.recap.scenes import scenes
from greffe.projections.recap.shared_beats import (
    aside_beat,
    later_notes,
    memories,
    note_beat,
    place_of,
    story_beats,
    summary_of,
)
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.dates import day_in_words
from greffe.projections.text.language import _, labelled, listing, plural
from greffe.projections.text.lines import dotted
from greffe.projections.wording.entries import anchor_label, session_heading
from greffe.projections.wording.sheets import card_of

_RECALLED_TURNS, _RECALLED_WORDS = 4, 2


def compose(
    record: Record,
    episodes: Iterable[Episode],
    secrets: Secrets,
    character: AnyCharacter | None,
    album: Album,
) -> Recap:
    """With a `character`, it is for that one's player, and has their thread."""
    stories: list[SessionRecap] = []
    earlier: tuple[Episode, list[Beat]] | None = None
    for episode in episodes:
        if not stories and episode.session > 1:
            last = Episode(record, episode.session - 1)
            earlier = last, story_beats(last)
        told = story_beats(episode)
        recalled = _recalled(*earlier) if earlier else []
        stories.append(_story(episode, told, recalled, secrets, character))
        earlier = episode, told
    table = stories[-1].episode.table
    return Recap(
        table.name,
        table.game,
        secrets.is_gm,
        stories,
        character.name if character else "",
        album=album,
    )


def cast_of(episode: Episode) -> list[AnyCharacter]:
    """The player characters who were at the session, even if they left early or have retired."""
    table = episode.table
    if not table.session:
        return list(table.players)
    came = {who for m in episode.live if m.after.in_session for who in m.after.present}
    return [character for character in table.characters.values() if character.id in came]


def _story(
    episode: Episode,
    told: list[Beat],
    recalled: list[Beat],
    secrets: Secrets,
    reader: AnyCharacter | None,
) -> SessionRecap:
    table, game = episode.table, story_of(episode.table.game)
    asides = [aside_beat(aside) for aside in secrets.of(episode) if not aside.is_preparation]
    during = told + [aside for aside in asides if aside.entry in episode.span]
    during.sort(key=partial(place_of, episode))
    afterwords = [note_beat(note, m) for m, note in later_notes(episode) if not note.after]
    afterwords += [aside for aside in asides if aside.entry not in episode.span]
    sections = [
        Section(_("In short"), [summary] if (summary := summary_of(episode)) else []),
        Section(_("Previously"), recalled, listed=True),
        *scenes(episode, during),
        Section(_("Added later"), sorted(afterwords, key=lambda beat: beat.entry)),
        Section(_("What they remember"), memories(episode)),
    ]
    if reader:
        title = labelled(_("Your thread"), reader.name)
        sections.append(Section(title, _thread(reader, told, asides), listed=True))
    left_open = (*game.threads(table, episode.live), *_sealed(episode))
    threads = [Beat(Kind.EVENT, 0, text) for text in left_open]
    closing = [
        Section(_("Disputes"), list(disputes(episode)), listed=True),
        Section(_("Corrected rolls"), list(corrections(episode)), listed=True),
        Section(_("Open threads"), threads, listed=True),
    ]
    own = _own_moments(episode)
    shown = {character.id for character in (*table.players, *cast_of(episode))}
    portrayed = (c for c in table.characters.values() if c.id in shown)
    return SessionRecap(
        episode=episode,
        heading=session_heading(episode.session, table.session_title),
        byline=_byline(episode),
        sections=[section for section in sections if section.beats or section.entries],
        standing_title=_("Where everyone stands"),
        standing=[
            Portrait(card_of(table, c), game.tally(own[c.id], c.id), c.sheet.portrait)
            for c in portrayed
        ],
        closing=[section for section in closing if section.beats],
        seals=_seals(episode),
    )


def _recalled(episode: Episode, told: list[Beat]) -> list[Beat]:
    if summary := summary_of(episode):
        return [summary]
    recalled = worth_recalling(told, _RECALLED_TURNS, _RECALLED_WORDS)
    beats = [Beat(Kind.EVENT, beat.entry, in_a_line(beat)) for beat in recalled]
    if titles := [scene.title for scene in episode.table.scenes if scene.title]:
        beats.append(Beat(Kind.EVENT, 0, labelled(_("Last scene"), listing(titles))))
    return beats


def _thread(reader: AnyCharacter, told: list[Beat], whispers: list[Beat]) -> list[Beat]:
    """One player's turning points, then their whispers."""
    turns = (beat for beat in told if beat.key and beat.who == (reader.id,))
    return [*(Beat(Kind.EVENT, beat.entry, in_a_line(beat)) for beat in turns), *whispers]


def _own_moments(episode: Episode) -> dict[object, list[Moment]]:
    """The live moments by the `who` of their events, so that no tally reads the whole session."""
    own = defaultdict(list)
    for moment in episode.live:
        for who in {getattr(event, "who", None) for event in moment.entry.events}:
            own[who].append(moment)
    return own


def _sealed(episode: Episode) -> list[str]:
    opened = {seal.entry for moment in episode.moments for seal in moment.entry.all(SealOpened)}
    count = sum(m.number not in opened for m in episode.live if m.entry.find(RollSealed))
    text = plural("{n} secret roll is still sealed.", "{n} secret rolls are still sealed.", count)
    return [text] if count else []


def _byline(episode: Episode) -> str:
    table = episode.table
    started = next((e for m in episode.moments for e in m.entry.all(SessionStarted)), None)
    if started is None:
        return _("Not played yet")
    scenario = next(m.after.scenario for m in reversed(episode.moments) if m.after.in_session)
    cast = listing(character.name for character in cast_of(episode))
    day = day_in_words(started.date)
    return dotted(day, scenario, cast, table.in_session and _("still being played"))


def _seals(episode: Episode) -> list[tuple[str, str]]:
    anchors = [event for moment in episode.moments for event in moment.entry.all(ChainAnchored)]
    end = next((m for m in episode.moments if m.entry.find(SessionEnded)), episode.moments[-1])
    return [
        *((anchor_label(anchor), anchor.anchor) for anchor in anchors),
        (_("Fingerprint at entry {entry}", entry=end.number), end.fingerprint),
    ]
