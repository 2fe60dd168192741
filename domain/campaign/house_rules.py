"""Changing a house rule, from this entry on and never for the past."""

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable, RuleValue


class RuleChanged(Event, frozen=True, tag="rule.changed"):
    rule: str
    value: RuleValue

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table, rules={**table.rules, self.rule: self.value})


class ChangeRule(Command, frozen=True, tag="rules"):
    rule: str
    value: RuleValue

    def decide(self, decision: AnyDecision) -> None:
        rule = next((rule for rule in decision.game.house_rules if rule.name == self.rule), None)
        if rule is None:
            raise Refusal(Why.NO_SUCH_RULE, field="rule")
        if type(self.value) is not type(rule.default) or self.value not in rule.choices:
            raise Refusal(Why.BAD_RULE_VALUE, choices=rule.choices, field="value")
        decision.record(RuleChanged(self.rule, self.value))
