"""When each action of Hyde 1888 is worth offering."""

from greffe.domain.hyde.joker import joker_is_open
from greffe.domain.hyde.state import HydeCharacter, HydeTable

BETWEEN_SESSIONS = ("hyde.hide", "hyde.wear")


def applies(table: HydeTable, kind: str, character: HydeCharacter | None) -> bool:
    if character is None:
        return True
    match kind:
        case "hyde.joker":
            return joker_is_open(table, character.id)
        case "hyde.prolong" | "hyde.revert":
            return character.is_hyde
        case "hyde.hide":
            return bool(character.acts_to_write)
        case "hyde.up" | "hyde.down" | "hyde.resist":
            return character.is_player and not character.is_hyde
        case "hyde.wear":
            return bool(character.sheet.gear)
    return True
