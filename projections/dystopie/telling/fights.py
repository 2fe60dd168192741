"""The frame of a fight: how it begins, who joins it, and its rounds."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from greffe.domain.dystopie.fights import InitiativeRolled
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import table_after
from greffe.projections.dystopie.telling.battles import Battle, fight_before, table_before
from greffe.projections.dystopie.telling.phrases import paragraph
from greffe.projections.dystopie.telling.sides import Sides, standing
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.runs import names, said_of
from greffe.projections.text.language import N_, _, plural, varied


def openings(battle: Battle) -> Iterator[Beat]:
    """The beginning, and each arrival."""
    if battle.is_idle:
        return
    first, *later = battle.moments
    table = table_after(first) if first.entry.find(InitiativeRolled) else table_before(first)
    if group := tuple(standing(table, table.running_fight().fighters)):
        sides = battle.sides.among(group)
        if battle.is_resumed:
            text = _resumption(first, sides, battle.first_round)
        else:
            text = _outbreak(first, sides, group[0])
        yield Beat(Kind.EVENT, first.number, paragraph(text, _besides(first, sides)), group)
    for moment in later:
        rolled = (f.who for event in moment.entry.all(InitiativeRolled) for f in event.fighters)
        if group := tuple(standing(table_after(moment), rolled)):
            text = said_of("{names} joins the fight.", "{names} join the fight.", moment, group)
            yield Beat(Kind.EVENT, moment.number, text, group)


def with_rounds(told: Iterable[Beat], battles: Iterable[Battle]) -> Iterator[Beat]:
    """The first thing told of each new round says which round it is."""
    rounds = {
        moment.number: (place, fight.round)
        for place, battle in enumerate(battles)
        for moment in battle.moments
        if (fight := fight_before(moment)) and fight.round > battle.first_round
    }
    announced = set()
    for beat in told:
        if (now := rounds.get(beat.entry)) and now not in announced:
            announced.add(now)
            yield replace(beat, text=paragraph(_("Round {number}.", number=now[1]), beat.text))
        else:
            yield beat


def _outbreak(moment: Moment, sides: Sides, quickest: CharacterId) -> str:
    first = moment.name(quickest)
    if not sides.are_known:
        return _("A fight breaks out around {name}.", name=names(moment, sides.party or sides.foes))
    text = varied(
        moment.number,
        N_("A fight breaks out: {sides}. {first} has the initiative."),
        N_("It comes to blows: {sides}. {first} is the quickest."),
    )
    return _(text, sides=_facing(moment, sides), first=first)


def _resumption(moment: Moment, sides: Sides, number: int) -> str:
    if not sides.are_known:
        return _("The fight picks up again, in round {round}.", round=number)
    facing = _facing(moment, sides)
    return _("The fight picks up again, in round {round}: {sides}.", round=number, sides=facing)


def _facing(moment: Moment, sides: Sides) -> str:
    return plural(
        "{party} faces {foes}",
        "{party} face {foes}",
        len(sides.party),
        party=names(moment, sides.party),
        foes=names(moment, sides.known_foes),
    )


def _besides(moment: Moment, sides: Sides) -> str:
    doubtful = sides.doubtful if sides.party else ()
    return said_of("{names} is in it too.", "{names} are in it too.", moment, doubtful)
