"""Gear that tells on its wearer while it shows, like Crispin's cape."""

from typing import ClassVar

from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import sealed_sheets
from greffe.domain.character import CharacterId
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.state import HydeDecision, HydeTable
from greffe.domain.log.entry import OwnCommand
from greffe.domain.log.events import Event


class GearWorn(Event, frozen=True, tag="hyde.gear_worn"):
    who: CharacterId
    gear: str
    visible: bool

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        others = tuple(
            name for name in table.characters[self.who].visible_gear if name != self.gear
        )
        return table.changing(
            self.who, visible_gear=(*others, self.gear) if self.visible else others
        )


class Wear(OwnCommand, frozen=True, tag="hyde.wear"):
    holds_names: ClassVar[bool] = True

    gear: str
    visible: bool

    def decide(self, decision: HydeDecision) -> None:
        sealed_sheets.read_item(decision, self.who, self.gear, "gear")
        character = decision.table.character(self.who)
        if self.gear not in character.sheet.gear:
            raise Refusal(HydeWhy.NOT_ON_SHEET, name=character.name, item=self.gear, field="gear")
        if (self.gear in character.visible_gear) == self.visible:
            decision.warn(HydeWhy.ALREADY_WORN_SO, name=character.name, item=self.gear)
        decision.record(GearWorn(self.who, self.gear, self.visible))


def check_worn(decision: HydeDecision, who: CharacterId) -> None:
    """Gear that shows is no secret, however it was changed. If it is gone, it no longer shows."""
    for name in decision.table.characters[who].visible_gear:
        sealed_sheets.read_item(decision, who, name, "gear")
        if name not in decision.table.characters[who].sheet.gear:
            decision.record(GearWorn(who, name, visible=False))
