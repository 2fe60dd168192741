"""An adversary's sealed numbers: each is opened when a rule reads it, and not before."""

from collections.abc import Callable
from typing import Any

import msgspec

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.character import AnyCharacter, CharacterId, Seals, Sheet
from greffe.domain.decision import AnyDecision
from greffe.domain.log.events import Opened


def read(decision: AnyDecision, who: CharacterId, field: str) -> None:
    """Open a fixed field that a rule needs."""
    if not read_if(decision, who, field, lambda _held: True):
        decision.guessing = True  # It is sealed, and nobody supplies it.


def read_if(
    decision: AnyDecision, who: CharacterId, field: str, matters: Callable[[Any], bool]
) -> bool:
    """Open a fixed field only if its value matters now, and say whether it is known.

    A check that is given the value from a later entry thus finds out if it was held back.
    """
    character = decision.table.character(who)
    if character.knows(field):
        return True
    opened = _supplied(decision, character, character.sealing.fixed[field])
    if opened is None or opened.value.place != (field, ""):
        return False
    try:
        is_due = matters(opened.value.held)
    except (msgspec.DecodeError, TypeError):
        raise Refusal(Why.SEALED_OTHERWISE) from None
    if is_due:
        _record(decision, opened)
    return is_due


def read_item(decision: AnyDecision, who: CharacterId, name: str, *fields: str) -> None:
    """Open the item of this name, if one of these lists has it under seal."""
    character = decision.table.character(who)
    if not name or not character.hides or any(name in getattr(character.sheet, f) for f in fields):
        return
    for seal in character.sealing.closed:
        opened = _supplied(decision, character, seal)
        if opened and opened.value.name == name and opened.value.field in fields:
            _record(decision, opened)
            return


def open_whole(decision: AnyDecision, who: CharacterId) -> None:
    character = decision.table.character(who)
    closed = character.sealing.closed if character.sealing else []
    found = [opened for seal in closed if (opened := _supplied(decision, character, seal))]
    if len(found) < len(closed):
        raise Refusal(Why.SEALED_OTHERWISE)
    for opened in sorted(found, key=lambda opened: opened.value.place):
        _record(decision, opened)


def check_seals(sheet: Sheet, seals: Seals) -> None:
    """What is worked out from sealed values must be sealed too, or it would be read off blanks."""
    is_sound = all(map(proofs.is_hex, seals.all)) and len(set(seals.all)) == len(seals.all)
    if not is_sound or not sheet.npc or not set(sheet.derived) <= seals.fixed.keys():
        raise Refusal(Why.BAD_PROOF)


def _supplied(decision: AnyDecision, character: AnyCharacter, seal: str) -> Opened | None:
    assert character.sealing, "only a sealed sheet has seals"
    opened = decision.supply(character.sealing.entry, seal)
    if opened is None or opened.who != character.id or opened.seal != seal:
        return None
    return opened if opened.holds(decision.table.campaign) else None


def _record(decision: AnyDecision, opened: Opened) -> None:
    character, value = decision.table.characters[opened.who], opened.value
    fields = [field for field, seal in character.sealing.fixed.items() if seal == opened.seal]
    is_second = value.name and any(v.place == value.place for v in character.sheet.values)
    if fields != ([] if value.name else [value.field]) or is_second:
        raise Refusal(Why.SEALED_OTHERWISE)
    try:
        decision.record(opened)
    except msgspec.DecodeError:
        raise Refusal(Why.SEALED_OTHERWISE) from None
    character = decision.table.characters[opened.who]
    decision.game.review_sheet(character.sheet)
    if not character.is_sealed and set(character.sealing.opened.values()) - {
        *character.sheet.values
    }:
        raise Refusal(Why.SEALED_OTHERWISE)
