"""Disputes and their verdicts, told with the entry that they are about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised, ended, sentence
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import N_, _, labelled, quoted
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import signed, tell
from greffe.projections.wording.rolls import roll_of

# By whether the entry is upheld. "Upholds it" would not do: it would seem said of the objection.
_VERDICTS = {True: N_("The GM lets it stand"), False: N_("The GM agrees")}

Exchanges = Mapping[int, Sequence[Moment]]


def disputes(episode: Episode) -> Iterator[Beat]:
    """Each dispute over this session with its verdicts, then what an amended roll became."""
    exchanges = _exchanges(episode)
    for standing, versions in _versions(episode, exchanges).items():
        for number in versions:
            text = " ".join(ended(str(tell(moment)[0])) for moment in exchanges[number])
            roll = episode.rolls.get(number)
            yield Beat(Kind.EVENT, number, text, label=roll.heading if roll else "", roll=roll)
        if standing not in versions and (now := _as_it_stands(episode, standing)):
            text = _("Corrected in entry {entry}", entry=standing)
            text = labelled(text, now.verdict) if now.verdict else text
            yield Beat(Kind.EVENT, standing, ended(text), label=now.heading, roll=now)


def with_disputes(episode: Episode, beats: Iterable[Beat]) -> list[Beat]:
    """A roll that was disputed is told even if nothing else made it matter."""
    told = list(beats)
    if not (exchanges := _exchanges(episode)):
        return told
    teller: dict[int, int] = {}
    for position, beat in enumerate(told):
        if beat.kind is Kind.ROLL:
            teller |= dict.fromkeys(beat.entries, position)
        elif beat.kind is Kind.EVENT:
            teller |= {entry: position for entry in beat.entries if entry not in teller}
    argued: dict[int, dict[int, Sequence[Moment]]] = defaultdict(dict)
    for number, versions in _versions(episode, exchanges).items():
        if number not in teller and (roll := _as_it_stands(episode, number)):
            teller[number] = len(told)
            text = _under(roll.label, _result(episode, number, roll, at_first=False))
            told.append(Beat(Kind.ROLL, number, text, roll.who, roll=roll))
        if number in teller:
            argued[teller[number]] |= {version: exchanges[version] for version in versions}
    for position, own in argued.items():
        told[position] = _argued(episode, told[position], own)
    return told


def _exchanges(episode: Episode) -> Exchanges:
    exchanges: dict[int, list[Moment]] = {}
    for entry in episode.touching:
        if entry.entry in episode.taken_back or not (entry.find(Disputed) or entry.find(Ruled)):
            continue
        moment = episode.at(entry.entry)
        if argued := moment.entry.find(Disputed) or moment.entry.find(Ruled):
            exchanges.setdefault(argued.entry, []).append(moment)
    return exchanges


def _versions(episode: Episode, disputed: Iterable[int]) -> dict[int, list[int]]:
    """The disputed entries, under the one that now stands in their place, if any does."""
    standing = {episode.places.of(moment.number): moment.number for moment in episode.live}
    versions = defaultdict(list)
    for number in sorted(disputed):
        versions[standing.get(episode.places.of(number), number)].append(number)
    return versions


def _as_it_stands(episode: Episode, number: int) -> RollView | None:
    moment = episode.at(number)
    return roll_of(episode.as_told(moment)) if episode.stands(moment) else None


def _argued(episode: Episode, beat: Beat, exchanges: Exchanges) -> Beat:
    """What was said of a roll since amended comes before the beat, and all the rest after it."""
    among_others = len(beat.entries) > 1 and not beat.roll
    before: list[str] = []
    after: list[str] = []
    overturned = False
    for number, exchange in exchanges.items():
        roll, is_amended = episode.rolls.get(number), number not in beat.entries
        if roll and is_amended:
            before += [_result(episode, number, roll, at_first=not before), *_said(exchange)]
            continue
        after += _said(exchange, _roller(episode, number, roll) if roll and among_others else "")
        if is_amended:
            after.append(_("It is told here as corrected."))
        elif verdicts := [ruled for moment in exchange for ruled in moment.entry.all(Ruled)]:
            overturned |= not verdicts[-1].upheld
    text = " ".join([_corrected(episode, beat, before) if before else beat.text, *after])
    label = _("Overturned") if overturned and not among_others else beat.label
    return replace(beat, text=text, label=label)


def _corrected(episode: Episode, beat: Beat, before: Sequence[str]) -> str:
    """What the roll was for moves to the front, so that the reader knows it from the start."""
    label = beat.roll.label if beat.roll else ""
    text = beat.text.removeprefix(_under(label, ""))
    names = tuple(episode.name(who, beat.entry) for who in beat.who)
    if text.startswith(names):
        text = _("Once the roll is corrected, {result}", result=text)
    else:
        text = f"{_('The roll is corrected.')} {sentence(text)}"
    return _under(label, " ".join([*before, text]))


def _under(label: str, text: str) -> str:
    if not label:
        return text
    return labelled(capitalised(label), text[:1].lower() + text[1:])


def _result(episode: Episode, number: int, roll: RollView, *, at_first: bool) -> str:
    result = quoted(roll.verdict) if roll.outcome else roll.total
    if result is None:
        return _("The dice are thrown.")
    wording = N_("the dice first say {result}") if at_first else N_("the dice say {result}")
    text = _(wording, result=result)
    if name := _roller(episode, number, roll):
        text = _("{result} for {name}", result=text, name=name)
    return f"{capitalised(text)}."


def _roller(episode: Episode, number: int, roll: RollView) -> str:
    return episode.name(roll.who[0], number) if len(roll.who) == 1 else roll.name


def _said(exchange: Sequence[Moment], whose: str = "") -> Iterator[str]:
    """`whose` names the roller, where a beat tells of several rolls."""
    for moment, event in ((m, event) for m in exchange for event in m.entry.events):
        match event:
            case Disputed(text=text, by=by):
                wording = (
                    N_("{name} disputes the roll of {whose}") if whose else N_("{name} objects")
                )
                said = _(wording, name=signed(by or _("A player"), moment), whose=whose)
            case Ruled(upheld=upheld, text=text):
                said = _(_VERDICTS[upheld])
            case _:
                continue
        yield labelled(said, quoted(sentence(text))) if text else ended(said)
