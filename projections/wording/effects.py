"""What a correction would do to the characters, in a GM's words."""

from collections.abc import Iterator

from greffe.domain.table import AnyTable
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import dotted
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
        moves += (
            labelled(_("no longer"), state) for state in was.states if state not in now.states
        )
        moves += (state for state in now.states if state not in was.states)
        if moves:
            yield dotted(now.name, *moves)
