"""The words that Hyde 1888's parameters take, in French and in English."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import TypeVar

from greffe.domain.basics import names
from greffe.domain.hyde.notices import HydeNoun
from greffe.domain.hyde.sheet import Trait, Trigger
from greffe.domain.hyde.state import HydeCharacter, HydeTable
from greffe.projections.text.language import spoken

E = TypeVar("E", bound=Enum)

TRAITS = {**{trait.value: trait for trait in Trait}, "physical": Trait.PHYSIQUE}
_TRIGGERS = {
    **{trigger.value: trigger for trigger in Trigger},
    "hate": Trigger.HAINE,
    "hatred": Trigger.HAINE,
    "love": Trigger.AMOUR,
    "laughter": Trigger.RIRE,
    "fear": Trigger.PEUR,
    "shame": Trigger.HONTE,
}


def trait(typed: str) -> Trait:
    return names.match(typed, _offered(typed, TRAITS), HydeNoun.TRAIT)


def trigger(typed: str) -> Trigger:
    return names.match(typed, _offered(typed, _TRIGGERS), HydeNoun.TRIGGER)


def _offered(typed: str, spellings: Mapping[str, E]) -> Iterable[tuple[str, E]]:
    """English is always understood, but a French refusal does not suggest it."""
    if spoken() == "fr" and not names.fit(typed[:200], spellings):
        return {member.value: member for member in spellings.values()}.items()
    return spellings.items()


def choices(metavar: str, table: HydeTable, character: HydeCharacter | None) -> Iterable[str]:
    offered: dict[str, Iterable[str]] = {
        "TRAIT": [trait.value for trait in Trait],
        "TRIGGER": [trigger.value for trigger in Trigger],
        "WHO/N/SN": [one.name for one in table.characters.values() if one.hidden_acts],
    }
    if character:
        sheet = character.sheet
        offered |= {"ASSET": sheet.assets, "GEAR": sheet.gear, "ITEM": [*sheet.gear, *sheet.assets]}
    return offered.get(metavar, ())
