"""Disputes and their verdicts, told with the entry that they are about."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from greffe.domain.campaign.disputes import Disputed, Ruled
from greffe.projections.describe.entries import tell
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.beats import Beat, Kind, ended, sentence
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import N_, _, labelled, quoted

_VERDICTS = {True: N_("The GM upholds it"), False: N_("The GM overturns it")}


def disputes(episode: Episode) -> Iterator[Beat]:
    """Each dispute over this session, with its verdicts, whenever they were recorded."""
    for number, exchange in _exchanges(episode).items():
        text = " ".join(ended(str(tell(moment)[0])) for moment in exchange)
        roll = episode.rolls.get(number)
        yield Beat(Kind.EVENT, number, text, label=roll.heading if roll else "", roll=roll)


def with_disputes(episode: Episode, beats: Iterable[Beat]) -> list[Beat]:
    """A roll that was disputed is told even if nothing else made it matter."""
    told = list(beats)
    if not (exchanges := _exchanges(episode)):
        return told
    # An amendment has the place of the entry that it replaces, and so inherits its dispute.
    standing = {episode.places.of(moment.number): moment.number for moment in episode.live}
    teller: dict[int, int] = {}
    for position, beat in enumerate(told):
        if beat.kind is Kind.ROLL:
            teller |= dict.fromkeys(beat.entries, position)
        elif beat.kind is Kind.EVENT:
            teller |= {entry: position for entry in beat.entries if entry not in teller}
    for disputed, exchange in exchanges.items():
        if (number := standing.get(episode.places.of(disputed))) is None:
            continue
        if number not in teller and (roll := episode.rolls.get(number)):
            teller[number] = len(told)
            text = ended(labelled(roll.heading, roll.verdict or roll.total))
            told.append(Beat(Kind.ROLL, number, text, roll.who, roll=roll))
        if number in teller:
            beat = told[teller[number]]
            roll = episode.rolls.get(number)
            whose = roll.name if roll and len(beat.entries) > 1 and not beat.roll else ""
            told[teller[number]] = _argued(beat, exchange, whose, corrected=number != disputed)
    return told


def _exchanges(episode: Episode) -> dict[int, list[Moment]]:
    exchanges: dict[int, list[Moment]] = {}
    for entry in episode.touching:
        if entry.entry in episode.taken_back or not (entry.find(Disputed) or entry.find(Ruled)):
            continue
        moment = episode.at(entry.entry)
        if argued := moment.entry.find(Disputed) or moment.entry.find(Ruled):
            exchanges.setdefault(argued.entry, []).append(moment)
    return exchanges


def _argued(beat: Beat, exchange: Sequence[Moment], whose: str, *, corrected: bool) -> Beat:
    """`whose` names the roller, where a beat tells of several rolls."""
    sentences, overturned = [beat.text], False
    for event in (event for moment in exchange for event in moment.entry.events):
        match event:
            case Disputed(text=text, by=by):
                wording = (
                    N_("{name} disputes the roll of {whose}") if whose else N_("{name} objects")
                )
                said = _(wording, name=by or _("A player"), whose=whose)
            case Ruled(upheld=upheld, text=text):
                said, overturned = _(_VERDICTS[upheld]), not upheld
            case _:
                continue
        sentences.append(labelled(said, quoted(sentence(text))) if text else ended(said))
    if corrected:
        sentences.append(_("It is told here as corrected."))
    flagged = overturned and not corrected and not whose
    return replace(beat, text=" ".join(sentences), label=_("Overturned") if flagged else beat.label)
