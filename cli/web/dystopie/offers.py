"""When each action of Dystopie is worth offering."""

from greffe.domain.dystopie.state import DystopieCharacter, DystopieTable

BETWEEN_SESSIONS = ("dystopie.define.manoeuvre", "dystopie.define.power", "dystopie.define.drug")


def applies(table: DystopieTable, kind: str, character: DystopieCharacter | None) -> bool:
    match kind.removeprefix("dystopie."):
        case "next" | "fight.end" | "act" | "surge" | "delay":
            return bool(table.fight)
        case "rest":
            return not table.fight
        case "heal" | "shrug":
            return bool(character and character.wounds)
        case "use":
            return bool(table.powers)
        case "dose" | "wean":
            return bool(table.drugs)
    return True
