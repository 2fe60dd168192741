"""Disputes and the GM's verdicts. They are on the record for good, and change no sheet."""

from greffe.domain.basics.limits import check_name, check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending.corrections import reachable
from greffe.domain.character import CharacterId
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Lasting
from greffe.domain.log.events import Reference
from greffe.domain.log.taken_back import voided_by
from greffe.domain.table import AnyTable


class Disputed(Reference, frozen=True, tag="dispute.raised"):
    text: str
    by: str = ""


class Ruled(Reference, frozen=True, tag="dispute.ruled"):
    upheld: bool
    text: str


class Dispute(Lasting, frozen=True, tag="dispute"):
    entry: int
    text: str
    by: str = ""

    def open_to(self, who: CharacterId, table: AnyTable) -> bool:
        return self.by == str(table.characters[who].name)

    def decide(self, decision: AnyDecision) -> None:
        decision.earlier(self.entry)
        check_text(self.text, field="text")
        check_name(self.by, optional=True, field="by")
        decision.record(Disputed(self.entry, self.text, self.by))


class Verdict(Lasting, frozen=True, tag="verdict"):
    entry: int
    upheld: bool
    text: str

    def decide(self, decision: AnyDecision) -> None:
        decision.earlier(self.entry)
        check_text(self.text, field="text")
        if not any(later.find(Disputed) for later in decision.past.about(self.entry)):
            raise Refusal(Why.NOT_DISPUTED, entry=self.entry, field="entry")
        decision.record(Ruled(self.entry, self.upheld, self.text))

    def advise(self, decision: AnyDecision) -> None:
        past = decision.past
        if self.upheld or voided_by(past, self.entry):
            return
        try:
            reachable(past, self.entry)
        except Refusal:
            decision.warn(Why.MEND_GOING_FORWARD, entry=self.entry)
        else:
            decision.warn(Why.AMEND_TO_MEND, entry=self.entry)
