"""Powers of Psyconscience, Mutation and cybernetics."""

from greffe.domain.basics.limits import check_text
from greffe.domain.campaign import scenes
from greffe.domain.dystopie.fights import Action, take_action
from greffe.domain.dystopie.points import MENTAL, PHYSICAL, Purpose, spend
from greffe.domain.dystopie.sheet import Points, Reserve
from greffe.domain.dystopie.state import DystopieDecision, DystopieTable, PowerKind, defined
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event
from greffe.domain.table import CharacterId

_SERVING = {
    PowerKind.PSYCONSCIENCE: MENTAL,
    PowerKind.MUTATION: PHYSICAL,
    PowerKind.CYBER: (Reserve.ENERGIE,),
}


class PowerUsed(Event, frozen=True, tag="dystopie.power_used"):
    who: CharacterId
    power: str
    label: str = ""


class UsePower(Command, frozen=True, tag="dystopie.use"):
    who: CharacterId
    power: str
    points: Points
    label: str = ""

    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        return self.who == who

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        decision.table.character(self.who)
        check_text(self.label, optional=True)
        power = defined(decision.table.powers, self.power)
        scenes.bring_in(decision, self.who)
        decision.record(PowerUsed(self.who, self.power, self.label))
        spend(decision, self.who, self.points, Purpose.POWER, _SERVING[power.kind], power.cost)
        take_action(decision, self.who, Action.COMPLEX)
