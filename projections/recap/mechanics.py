"""The beats that both games use: a roll, a meter that moved, an event in words."""

from collections.abc import Iterator

from greffe.domain.character import CharacterId
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, Move, Throw
from greffe.projections.text.lines import dotted
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import tell_event
from greffe.projections.wording.page_entries import measure
from greffe.projections.wording.sheets import card_of


def throw(moment: Moment, roll: RollView, *details: str) -> Throw:
    detail = dotted(measure(roll, moment.game), roll.label and roll.subject, *details)
    return Throw(moment.number, roll, detail)


def moves(before: AnyTable, after: AnyTable, who: CharacterId) -> Iterator[Move]:
    """Each of someone's meters that differs between two tables."""
    if who not in before.characters or who not in after.characters:
        return
    was = {meter.key: meter.value for meter in card_of(before, before.characters[who]).meters}
    card = card_of(after, after.characters[who])
    for meter in card.meters:
        if was.get(meter.key, meter.value) != meter.value:
            yield Move(card.name, was[meter.key], meter)


def as_logged(event: Event, moment: Moment) -> Iterator[Beat]:
    for line in tell_event(event, moment):
        yield Beat(Kind.EVENT, moment.number, line.text, (line.who,) if line.who else ())
