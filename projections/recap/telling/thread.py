"""One player's thread: their character's session in a line a scene, then their whispers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.table import CharacterId
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.runs import names
from greffe.projections.recap.telling.meters import moved
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, listing
from greffe.projections.wording.entries import scene_title


def thread(
    episode: Episode, who: CharacterId, told: Sequence[Beat], whispers: Sequence[Beat]
) -> list[Beat]:
    """It sums up, and leaves the telling to the story."""
    turns = {
        b.entry: b.text for b in told if b.kind is Kind.TURN and b.who == (who,) and not b.roll
    }
    lines = []
    for moments in _by_scene(episode):
        first = moments[0]
        sentences = [
            *_opponents(episode, who, moments),
            *_meters(who, moments),
            *(turns[moment.number] for moment in moments if moment.number in turns),
        ]
        if sentences:
            title = scene_title(first.before.scene)
            lines.append(Beat(Kind.EVENT, first.number, " ".join(sentences), label=title))
    return lines + [replace(whisper, kind=Kind.EVENT) for whisper in whispers]


def _by_scene(episode: Episode) -> list[list[Moment]]:
    """What was played in each scene: not its opening, which only settles the one before."""
    scenes = defaultdict(list)
    for moment in episode.live:
        events = moment.entry.events
        is_played = not any(isinstance(e, SessionStarted | SceneShown | Fixing) for e in events)
        if is_played and moment.after.in_session:
            scenes[moment.after.scene.entry].append(moment)
    return list(scenes.values())


def _opponents(episode: Episode, who: CharacterId, moments: Sequence[Moment]) -> Iterator[str]:
    rolls = (episode.rolls.get(moment.number) for moment in moments)
    sides = ({*roll.who, roll.opponent} for roll in rolls if roll and roll.opponent)
    met = {other for both in sides if who in both for other in both} - {who}
    if foes := names(moments[-1], met):
        yield _("{name} comes up against {foes}.", name=moments[-1].name(who), foes=foes)


def _meters(who: CharacterId, moments: Sequence[Moment]) -> Iterator[str]:
    own = [m for m in moments if m.before.characters.get(who) is not m.after.characters.get(who)]
    own = [moment for moment in own if any(moved(moment.before, moment.after, who))]
    moves = [
        _("from {was} to {now} in {meter}", was=was, now=meter.value, meter=meter.label)
        for was, meter in (moved(own[0].before, own[-1].after, who) if own else ())
    ]
    if moves:
        yield _("{name} goes {moves}.", name=own[-1].name(who), moves=listing(moves))
