"""What a correction would do to the characters, in a GM's words."""

from collections.abc import Iterator

from greffe.domain.table import AnyTable
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import dotted
from greffe.projections.wording.cards import Card
from greffe.projections.wording.sheets import card_of


def effects(before: AnyTable, after: AnyTable) -> Iterator[str]:
    for who, character in before.characters.items():
        if who not in after.characters:
            yield _("{name} leaves the campaign.", name=character.name)
            continue
        was, now = card_of(before, character), card_of(after, after.characters[who])
        values = {meter.key: meter.value for meter in was.meters}
        moves = [
            f"{meter.label} {values[meter.key]} → {meter.value}"
            for meter in now.meters
            if values.get(meter.key, meter.value) != meter.value
        ]
        moves += _states(was, now)
        if moves:
            yield dotted(now.name, *moves)


def _states(was: Card, now: Card) -> Iterator[str]:
    earlier = dict(was.topics)
    turned = {earlier[topic]: state for topic, state in now.topics if topic in earlier}
    yield from (f"{old} → {new}" for old, new in turned.items() if old != new)
    for state in was.states:
        if state not in (*now.states, *turned):
            yield labelled(_("no longer"), state)
    yield from (state for state in now.states if state not in (*was.states, *turned.values()))
