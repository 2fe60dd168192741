"""What was disputed or corrected: a word on its beat, and the lists that follow the story."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.domain.log.events import Voided
from greffe.domain.log.places import Place
from greffe.projections.moments import BLANK, Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised
from greffe.projections.recap.mechanics import throw
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import dotted
from greffe.projections.wording.entries import signed
from greffe.projections.wording.page_entries import name_of
from greffe.projections.wording.rolls import roll_of


def with_remarks(episode: Episode, beats: Iterable[Beat]) -> list[Beat]:
    """An entry's first beat says what became of it. A roll that was disputed has mattered."""
    remarks = {m.number: _("Corrected") for m in episode.live if m.entry.amends and roll_of(m)}
    argued = {number: _state(said[-1]) for number, said in _exchanges(episode).items()}
    places = {episode.places.of(number) for number in argued}
    remarks |= argued
    told = []
    for beat in beats:
        if own := [remarks.pop(entry) for entry in beat.entries if entry in remarks]:
            matters = beat.kind is Kind.MINOR and places & _places(episode, beat)
            kind = Kind.ROLL if matters and beat.throws else beat.kind
            told.append(replace(beat, kind=kind, remarks=(*beat.remarks, *dict.fromkeys(own))))
        else:
            told.append(beat)
    return told


def disputes(episode: Episode) -> Iterator[Beat]:
    """Each entry of this session that was disputed, with all that was said of it."""
    for number, exchange in sorted(_exchanges(episode).items()):
        roll = episode.rolls.get(number)
        label = roll.heading if roll else capitalised(name_of(episode.at(number)))
        yield Beat(Kind.EVENT, number, "\n".join(map(_said, exchange)), label=label)


def corrections(episode: Episode) -> Iterator[Beat]:
    """The voided rolls. Undoing a roll and making it again is a free reroll, so players see it."""
    for number, by in episode.voided.items():
        moment, voiding = episode.at(number), episode.at(by).entry
        if not moment.entry.command.is_roll:
            continue
        fate = _("Corrected") if voiding.amends else _("Taken back")
        remarks = [dotted(fate, *(void.why for void in voiding.all(Voided)))]
        if voiding.amends and (now := episode.rolls.get(by)) and now.verdict:
            remarks.append(labelled(_("It became"), dotted(now.subject, now.verdict)))
        if number in episode.rerolls:
            remarks.append(_("It was then rolled again with new dice: a free reroll."))
        if roll := episode.rolls.get(number):
            roll = replace(roll, label="") if roll.label == BLANK else roll
            yield Beat(Kind.MINOR, number, throws=(throw(moment, roll),), remarks=tuple(remarks))
        else:
            yield Beat(Kind.MINOR, number, _("Secret roll"), remarks=tuple(remarks))


def _said(moment: Moment) -> str:
    """A dispute or a verdict, in its author's words."""
    if raised := moment.entry.find(Disputed):
        who = _("{name} disputes it", name=signed(raised.by or _("A player"), moment))
        return labelled(who, raised.text) if raised.text else who
    (ruled,) = moment.entry.all(Ruled)
    verdict = _("It stands") if ruled.upheld else _("Overturned")
    return labelled(verdict, ruled.text) if ruled.text else verdict


def _places(episode: Episode, beat: Beat) -> set[Place]:
    return set(map(episode.places.of, beat.entries))


def _state(last: Moment) -> str:
    if (ruled := last.entry.find(Ruled)) is None:
        return _("Disputed")
    return _("Disputed, and it stands") if ruled.upheld else _("Overturned")


def _exchanges(episode: Episode) -> dict[int, list[Moment]]:
    exchanges: dict[int, list[Moment]] = {}
    for entry in episode.touching:
        if entry.entry in episode.taken_back or not (entry.find(Disputed) or entry.find(Ruled)):
            continue
        moment = episode.at(entry.entry)
        if argued := moment.entry.find(Disputed) or moment.entry.find(Ruled):
            exchanges.setdefault(argued.entry, []).append(moment)
    return exchanges
