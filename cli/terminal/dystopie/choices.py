"""What completion offers for Dystopie's parameters."""

from collections.abc import Iterable

from greffe.domain.dystopie.state import DystopieCharacter, DystopieTable


def choices(
    metavar: str, table: DystopieTable, character: DystopieCharacter | None
) -> Iterable[str]:
    offered: dict[str, Iterable[str]] = {
        "MANOEUVRE": table.manoeuvres,
        "POWER": table.powers,
        "DRUG": table.drugs,
    }
    if character:
        sheet = character.sheet
        offered |= {
            "CHARACTERISTIC": sheet.characteristics,
            "SKILL": sheet.skills,
            "WEAPON": sheet.weapons,
            "CHARACTERISTIC/SKILL": (
                f"{name}/{skill}" for name in sheet.characteristics for skill in sheet.skills
            ),
            "ITEM": sheet.items,
        }
    return offered.get(metavar, ())
