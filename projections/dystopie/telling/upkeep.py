"""What befalls characters without a roll: wounds, care, rest, drugs, powers and deeds."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.dystopie import drugs, fights, wounds
from greffe.domain.dystopie.points import PointsRestored, Rested
from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Result
from greffe.domain.log.events import Event
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import spent_in
from greffe.projections.dystopie.telling.battles import fells
from greffe.projections.dystopie.telling.phrases import damage, paragraph, points
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised, ended, sentence
from greffe.projections.recap.runs import others, said_of
from greffe.projections.text.language import N_, _, labelled, quoted, varied

_Shared = Rested | drugs.Dosed | wounds.Wounded | wounds.Healed


def likeness(moment: Moment) -> Hashable:
    """What entries must have in common to be told in one sentence, if this one can be."""
    if moment.entry.find(Result) or moment.entry.find(drugs.Addicted) or moment.entry.find(Fixing):
        return None
    for event in moment.entry.events:
        match event:
            case Rested():
                return Rested
            case drugs.Dosed(drug=drug, dose=dose):
                return drugs.Dosed, drug, dose
            case wounds.Wounded(damage=amount):
                return wounds.Wounded, amount
            case wounds.Healed(remaining=()):
                return wounds.Healed
    return None


def folded(run: Sequence[Moment]) -> Beat:
    """A run of entries of one likeness."""
    first = run[0]
    events = [e for moment in run for e in moment.entry.events if isinstance(e, _Shared)]
    group = tuple(dict.fromkeys(event.who for event in events))
    match events[0]:
        case Rested() if len(group) > 1 and set(group) == {pc.id for pc in first.after.players}:
            text = _(
                varied(first.number, N_("The whole party rests."), N_("Everyone gets some rest."))
            )
        case Rested():
            text = said_of("{names} takes a rest.", "{names} take a rest.", first, group)
        case drugs.Dosed(drug=drug, dose=1):
            text = said_of(
                "{names} takes a dose of {drug}.",
                "{names} take a dose of {drug}.",
                first,
                group,
                drug=drug,
            )
        case drugs.Dosed(drug=drug):
            text = said_of(
                "{names} takes {drug} again.", "{names} take {drug} again.", first, group, drug=drug
            )
        case wounds.Wounded() if len(events) > len(group):
            taken = Counter[CharacterId]()
            for wound in (wound for moment in run for wound in moment.entry.all(wounds.Wounded)):
                taken[wound.who] += wound.damage
            text = paragraph(*(_wounded(first, [who], total) for who, total in taken.items()))
        case wounds.Wounded(damage=amount):
            text = _wounded(first, group, amount)
        case wounds.Healed():
            text = said_of("{names} recovers fully.", "{names} recover fully.", first, group)
    return Beat(Kind.EVENT, first.number, text, group, also=others(run))


def alone(moment: Moment) -> Iterator[Beat]:
    for event in moment.entry.events:
        if beat := _beat(event, moment):
            yield beat


def falls(run: Sequence[Moment]) -> Iterator[Beat]:
    """An adversary who falls to an attack is told with it."""
    fallen = {
        wound.who: moment
        for moment in run
        for wound in moment.entry.all(wounds.Wounded)
        if fells(moment, wound.who)
        and (moment.after.characters[wound.who].is_player or not moment.entry.find(Result))
    }
    if fallen:
        *earlier, last = fallen.values()
        text = said_of("{names} goes down.", "{names} go down.", last, fallen)
        also = tuple(moment.number for moment in earlier)
        yield Beat(Kind.TURN, last.number, text, tuple(fallen), key=True, also=also)


def _wounded(moment: Moment, group: Sequence[CharacterId], amount: int) -> str:
    return said_of(
        "{names} takes {damage}.",
        "{names} each take {damage}.",
        moment,
        group,
        damage=damage(amount),
    )


def _deed(name: str, deed: str) -> str:
    """Free text may be of any person or tense, so it is quoted unless it has its own subject."""
    if deed.casefold().startswith(f"{name.casefold()} "):
        return sentence(deed)
    return labelled(_("{name} acts", name=name), quoted(ended(deed)))


def _beat(event: Event, moment: Moment) -> Beat | None:
    price = points(spent_in(moment))
    match event:
        case fights.Acted(who, text=deed) if deed:
            text = _deed(moment.name(who), deed)
        case PointsRestored(who, regained, why) if why and regained.total:
            text = _("{name} regains {points}", name=moment.name(who), points=points(regained))
            text = ended(labelled(text, why))
        case PowerUsed(who, power, label):
            text = (
                N_("{name} spends {points} to call on {power}.")
                if price
                else N_("{name} calls on {power}.")
            )
            text = _(text, name=moment.name(who), power=power, points=price)
            text = labelled(capitalised(label), text) if label else text
        case fights.Surged(who):
            text = _("{name} spends {points} to act again.", name=moment.name(who), points=price)
        case wounds.WoundIgnored(who):
            text = _(
                "{name} spends {points} to shrug off a wound.", name=moment.name(who), points=price
            )
        case wounds.Healed(who, amount) if amount:
            text = N_("{name} is on the mend, with {damage} healed.")
            if (
                moment.before.characters[who].is_overcome
                and not moment.after.characters[who].is_overcome
            ):
                text = N_("{name} is no longer down, with {damage} healed.")
            text = _(text, name=moment.name(who), damage=damage(amount))
        case drugs.Weaned(who, drug):
            text = _("{name} gives up {drug}.", name=moment.name(who), drug=drug)
        case drugs.Addicted(who, drug):
            text = _(
                "One dose too many: {name} can no longer do without {drug}.",
                name=moment.name(who),
                drug=drug,
            )
            return Beat(Kind.TURN, moment.number, text, (who,), key=True)
        case _:
            return None
    return Beat(Kind.EVENT, moment.number, text, (who,))
