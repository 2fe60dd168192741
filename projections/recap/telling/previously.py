"""What a recap recalls of the session before: who was faced, what turned, where it stopped.

It is in the present, like the sentences that it takes from that session's story.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from greffe.domain.table import CharacterId, Scene
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised
from greffe.projections.recap.runs import company, names, said_of
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, quoted
from greffe.projections.wording.entries import spoken_line

_RECALLED = 4


def previously(episode: Episode, told: Sequence[Beat]) -> list[Beat]:
    """`told` is that episode's story."""
    notes = [beat for beat in told if beat.kind in (Kind.NOTE, Kind.QUOTE) and beat.text]
    keys = [beat for beat in told if beat.key][-_RECALLED:]
    recalled = keys + notes[-1 if keys else -2 :] or told[-2:]
    beats = [*_main_clash(episode), *(_in_brief(beat) for beat in told if beat in recalled)]
    beats.sort(key=lambda beat: episode.places.of(beat.at or beat.entry))
    return [*beats, *_last_scene(episode)]


def _in_brief(beat: Beat) -> Beat:
    if beat.kind is Kind.QUOTE:
        return Beat(Kind.EVENT, beat.entry, spoken_line(beat.words, beat.label))
    return replace(
        beat, kind=Kind.EVENT, roll=None, genre=None, picture="" if beat.text else beat.picture
    )


def _main_clash(episode: Episode) -> Iterator[Beat]:
    """The scene with the most rolls between a player character and an adversary."""
    clashes: dict[int, list[tuple[Moment, CharacterId, CharacterId]]] = defaultdict(list)
    for moment in episode.live:
        if (roll := episode.rolls.get(moment.number)) and roll.opponent and roll.who:
            sides = (moment.after.characters.get(who) for who in (roll.who[0], roll.opponent))
            by_side = {character.is_player: character.id for character in sides if character}
            if len(by_side) == 2:
                clashes[moment.after.scene.entry].append((moment, by_side[True], by_side[False]))
    if not clashes:
        return
    moments, players, foes = zip(*max(reversed(clashes.values()), key=len), strict=True)
    last: Moment = moments[-1]
    text = said_of(
        "{names} comes up against {foes}",
        "{names} come up against {foes}",
        last,
        set(players),
        foes=names(last, foes),
    )
    if title := last.after.scene.title:
        text = _("In {scene}, {clash}", scene=quoted(title), clash=text)
    yield Beat(Kind.EVENT, moments[0].number, f"{capitalised(text)}.")


def _last_scene(episode: Episode) -> Iterator[Beat]:
    last = next((moment for moment in reversed(episode.live) if moment.after.in_session), None)
    if last is None:
        return
    places = [_place(last, scene) for scene in last.after.scenes if scene.title]
    if places:
        text = reduce(lambda one, other: _("{first}, and {last}", first=one, last=other), places)
        yield Beat(Kind.EVENT, last.number, _("The story leaves off {places}.", places=text))


def _place(last: Moment, scene: Scene) -> str:
    """When the party is split, who was where matters as much as whom they were with."""
    table, title = last.after, quoted(scene.title)
    shown = [who for who in scene.cast if table.beside or not table.characters[who].is_player]
    if cast := company(map(last.name, shown)):
        return _("at {scene} with {names}", scene=title, names=cast)
    return _("at {scene}", scene=title)
