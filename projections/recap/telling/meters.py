"""How far a character's meters moved, in any game, and the fixes that are told by that alone."""

from collections.abc import Iterator

from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.table import AnyTable, CharacterId
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, sentence
from greffe.projections.text.language import _, labelled, listing, quoted
from greffe.projections.wording.cards import Meter
from greffe.projections.wording.sheets import card_of, changed_characters, points_of


def moved(before: AnyTable, after: AnyTable, who: CharacterId) -> Iterator[tuple[int, Meter]]:
    """Each meter that differs between two tables, with the value that it had."""
    if who not in before.characters or who not in after.characters:
        return
    was = {meter.key: meter.value for meter in card_of(before, before.characters[who]).meters}
    for meter in card_of(after, after.characters[who]).meters:
        if was.get(meter.key, meter.value) != meter.value:
            yield was[meter.key], meter


def fix_beats(moment: Moment) -> Iterator[Beat]:
    """A fix is told beside its entry, and by its amount: a later day's levels would mislead."""
    (fixing,) = moment.entry.all(Fixing)
    changes = [
        _change(character.name, meter.label, meter.value - was)
        for character in changed_characters(moment.before, moment.after)
        for was, meter in moved(moment.before, moment.after, character.id)
    ]
    if changes:
        text = _("A later correction {changes}", changes=listing(changes))
        why = getattr(moment.entry.command, "why", "")
        text = labelled(text, quoted(sentence(why))) if why else f"{text}."
        yield Beat(Kind.EVENT, fixing.entry, text)


def _change(name: str, meter: str, by: int) -> str:
    points = points_of(meter, abs(by))
    if by > 0:
        return _("adds {points} for {name}", points=points, name=name)
    return _("takes {points} off {name}", points=points, name=name)
