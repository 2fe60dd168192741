"""The GM's catalogue of manoeuvres, powers and drugs. Defining a name again replaces it."""

from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics.limits import SCORE, check_name, check_range
from greffe.domain.basics.names import revised
from greffe.domain.dystopie.notices import DystopieNoun
from greffe.domain.dystopie.state import Drug, DystopieDecision, DystopieTable, Manoeuvre, Power
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event


class ManoeuvreDefined(Event, frozen=True, tag="dystopie.manoeuvre_defined"):
    name: str
    manoeuvre: Manoeuvre

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return replace(table, manoeuvres=revised(table.manoeuvres, [(self.name, self.manoeuvre)]))


class PowerDefined(Event, frozen=True, tag="dystopie.power_defined"):
    name: str
    power: Power

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return replace(table, powers=revised(table.powers, [(self.name, self.power)]))


class DrugDefined(Event, frozen=True, tag="dystopie.drug_defined"):
    name: str
    drug: Drug

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return replace(table, drugs=revised(table.drugs, [(self.name, self.drug)]))


class DefineManoeuvre(Command, frozen=True, tag="dystopie.define.manoeuvre"):
    holds_names: ClassVar[bool] = True

    name: str
    manoeuvre: Manoeuvre

    def decide(self, decision: DystopieDecision) -> None:
        check_name(self.name, field="name")
        check_range(DystopieNoun.EXTRA, self.manoeuvre.extra, -SCORE, field="manoeuvre.extra")
        check_range(DystopieNoun.DAMAGE, self.manoeuvre.damage, -SCORE, field="manoeuvre.damage")
        decision.record(ManoeuvreDefined(self.name, self.manoeuvre))


class DefinePower(Command, frozen=True, tag="dystopie.define.power"):
    holds_names: ClassVar[bool] = True

    name: str
    power: Power

    def decide(self, decision: DystopieDecision) -> None:
        check_name(self.name, field="name")
        check_range(DystopieNoun.COST, self.power.cost, 0, field="power.cost")
        check_range(DystopieNoun.EXTRA, self.power.extra, -SCORE, field="power.extra")
        check_range(DystopieNoun.DAMAGE, self.power.damage, -SCORE, field="power.damage")
        decision.record(PowerDefined(self.name, self.power))


class DefineDrug(Command, frozen=True, tag="dystopie.define.drug"):
    holds_names: ClassVar[bool] = True

    name: str
    drug: Drug

    def decide(self, decision: DystopieDecision) -> None:
        check_name(self.name, field="name")
        check_range(DystopieNoun.EXTRA, self.drug.extra, -SCORE, field="drug.extra")
        check_range(DystopieNoun.RECOVERY, self.drug.recovery, -SCORE, field="drug.recovery")
        check_range(DystopieNoun.SCENES, self.drug.scenes, 1, field="drug.scenes")
        check_range(DystopieNoun.ADDICTION, self.drug.addiction, 1, field="drug.addiction")
        decision.record(DrugDefined(self.name, self.drug))
