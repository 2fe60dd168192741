"""Composing a recap from the public record, and from whatever asides its reader may see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.free_dice import RollSealed
from greffe.domain.campaign.notes import Noted
from greffe.domain.campaign.scenes import Excused, SceneShown
from greffe.domain.campaign.seals import SealOpened
from greffe.domain.campaign.sessions import SessionEnded, SessionStarted
from greffe.domain.dice.ledger import ChainAnchored
from greffe.domain.log.places import Place
from greffe.domain.table import AnyCharacter
from greffe.projections import games
from greffe.projections.describe.cards import card_of
from greffe.projections.describe.entries import (
    anchor_label,
    scene_title,
    session_heading,
    spoken_line,
)
from greffe.projections.episodes.asides import Asides, no_asides
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.beats import Beat, Kind
from greffe.projections.models.moments import Moment, Record
from greffe.projections.recap import beats
from greffe.projections.recap.model import Portrait, Recap, Section, SessionRecap
from greffe.projections.text.language import _, labelled, listing, plural
from greffe.projections.text.lines import dotted

_RECALLED = 4


class Reader(Struct, frozen=True):
    """Everyone by default; else one character's player, or the GM."""

    asides: Asides = no_asides
    character: AnyCharacter | None = None
    is_gm: bool = False

    @property
    def notice(self) -> str:
        if self.is_gm:
            return _("GM ONLY · holds secrets · do not send")
        return _("For {name} only", name=self.character.name) if self.character else ""


def compose(record: Record, episodes: Iterable[Episode], reader: Reader) -> Recap:
    stories: list[SessionRecap] = []
    earlier: list[Beat] = []
    for episode in episodes:
        if not stories and episode.session > 1:
            earlier = beats.story_beats(Episode(record, episode.session - 1))
        told = beats.story_beats(episode)
        stories.append(_story(episode, told, earlier, reader))
        earlier = told
    table = stories[-1].episode.table
    title = games.messages(table.game).TITLE
    return Recap(table.name, table.game, title, reader.notice, reader.is_gm, stories)


def cast_of(episode: Episode) -> list[AnyCharacter]:
    """The player characters who were at the session, even if they left early."""
    table = episode.table
    came = {*table.present, *(e.who for moment in episode.live for e in moment.entry.all(Excused))}
    return [player for player in table.players if player.id in came or not table.session]


def _story(episode: Episode, told: list[Beat], earlier: list[Beat], reader: Reader) -> SessionRecap:
    table, game = episode.table, games.story(episode.table.game)
    asides = list(map(beats.aside_beat, reader.asides(episode)))
    during = told + [aside for aside in asides if aside.entry in episode.span]
    during.sort(key=partial(beats.place_of, episode))
    afterwords = [
        beats.note_beat(n, m)
        for m in episode.afterwords()
        for n in m.entry.all(Noted)
        if not n.after
    ]
    afterwords += [aside for aside in asides if aside.entry not in episode.span]
    sections = [
        Section(_("Previously"), _recalled(earlier), listed=True),
        *_scenes(episode, during),
        Section(_("Added later"), sorted(afterwords, key=lambda beat: beat.entry)),
        _own_thread(told, reader.character),
    ]
    threads = [Beat(Kind.EVENT, 0, text) for text in (*game.threads(table), *_sealed(episode))]
    closing = [
        Section(_("Disputes"), list(beats.disputes(episode)), listed=True),
        Section(_("Corrected rolls"), list(beats.corrections(episode)), listed=True),
        Section(_("Open threads"), threads, listed=True),
    ]
    own = _own_moments(episode)
    return SessionRecap(
        episode=episode,
        heading=session_heading(episode.session, table.session_title),
        byline=_byline(episode),
        sections=[section for section in sections if section.beats or section.lead],
        standing_title=_("Where everyone stands"),
        standing=[Portrait(card_of(table, c), game.tally(own[c.id], c.id)) for c in table.players],
        closing=[section for section in closing if section.beats],
        seals=_seals(episode),
    )


def _own_moments(episode: Episode) -> dict[object, list[Moment]]:
    """The live moments by the `who` of their events, so that no tally reads the whole session."""
    own = defaultdict(list)
    for moment in episode.live:
        for who in {getattr(event, "who", None) for event in moment.entry.events}:
            own[who].append(moment)
    return own


def _scenes(episode: Episode, told: Sequence[Beat]) -> Iterator[Section]:
    """A beat belongs to the scene that was running; a new scene's entry closes the one before."""
    cuts = [((0, 0, 0), Section(_("Before the session"), []))]
    for moment in episode.live:
        if section := _section_opened(moment):
            cuts.append((episode.places.of(moment.number), section))
    place = 0
    for beat in told:
        while place + 1 < len(cuts) and _is_past(
            beats.place_of(episode, beat), cuts[place + 1][0], place
        ):
            place += 1
        cuts[place][1].beats.append(beat)
    return (section for _number, section in cuts)


def _is_past(beat: Place, cut: Place, section: int) -> bool:
    return beat > cut or (beat == cut and section == 0)


def _section_opened(moment: Moment) -> Section | None:
    entry, scene = moment.entry, moment.after.scene
    if entry.find(SessionEnded):
        return Section(_("After the session"), [])
    if not entry.find(SessionStarted) and not entry.find(SceneShown):
        return None
    if not scene.title and entry.find(SessionStarted):
        return Section(scene_title(scene), [])
    names = listing(map(moment.name, scene.cast))
    return Section(scene_title(scene), [], lead=_("With {names}.", names=names) if names else "")


def _recalled(earlier: Sequence[Beat]) -> list[Beat]:
    """The last session's turning points and its last words."""
    notes = [beat for beat in earlier if beat.kind in (Kind.NOTE, Kind.QUOTE)]
    keys = [beat for beat in earlier if beat.key][-_RECALLED:]
    recalled = keys + notes[-1 if keys else -2 :] or list(earlier[-_RECALLED:])
    return [_in_brief(beat) for beat in sorted(recalled, key=earlier.index)]


def _own_thread(told: Sequence[Beat], character: AnyCharacter | None) -> Section:
    if character is None:
        return Section("", [])
    own = [_in_brief(beat) for beat in told if character.id in beat.who]
    return Section(labelled(_("Your thread"), character.name), own, listed=True)


def _in_brief(beat: Beat) -> Beat:
    if beat.kind is Kind.QUOTE:
        return Beat(Kind.EVENT, beat.entry, spoken_line(beat.text, beat.label))
    return replace(beat, kind=Kind.EVENT, roll=None)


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
    return dotted(_day(started.date), scenario, cast, table.in_session and _("still being played"))


def _day(recorded: str) -> str:
    try:
        day = date.fromisoformat(recorded)
    except ValueError:
        return recorded
    months = _(
        "January February March April May June July August September October November December"
    )
    return f"{day.day} {months.split()[day.month - 1]} {day.year}"


def _seals(episode: Episode) -> list[tuple[str, str]]:
    anchors = [event for moment in episode.moments for event in moment.entry.all(ChainAnchored)]
    end = next((m for m in episode.moments if m.entry.find(SessionEnded)), episode.moments[-1])
    return [
        *((anchor_label(anchor), anchor.anchor) for anchor in anchors),
        (_("Fingerprint at entry {entry}", entry=end.number), end.fingerprint),
    ]
