"""Striking: a taking-back is made final, so that no undo brings the entry's words back."""

from typing import ClassVar

from greffe.domain.basics.notices import Refusal, Why, blaming
from greffe.domain.campaign.mending.rewording import Reword
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Lasting, Past, Permanence
from greffe.domain.log.events import Struck
from greffe.domain.log.taken_back import voided_by
from greffe.domain.log.withheld import may_be_withheld


class Strike(Lasting, frozen=True, tag="strike"):
    """`also` names the other entries that go with it. A note needs no retraction first."""

    since: ClassVar[int] = 2

    entry: int
    also: tuple[int, ...] = ()

    def decide(self, decision: AnyDecision) -> None:
        past, entries = decision.past, (self.entry, *self.also)
        for number in entries:
            kind = type(decision.earlier(number).command)
            if not may_be_withheld(kind) and not (kind.is_roll and decision.version >= 3):
                raise Refusal(Why.NEVER_WITHHELD, entry=number, field="entry")
            if by := past.struck().get(number):
                raise Refusal(Why.STRUCK, entry=number, by=by, field="entry")
            if kind.permanence is not Permanence.NOTE and not voided_by(past, number):
                raise Refusal(Why.STILL_STANDS, entry=number, field="entry")
        decision.record(Struck(entries))

    def advise(self, decision: AnyDecision) -> None:
        if isinstance(first := decision.past.entry(self.entry).command, Reword):
            decision.warn(Why.COUNTS_AGAIN, entry=first.entry)


@blaming("entry")
def strike_of(past: Past, number: int) -> Strike:
    """The strike of an entry and, if it is a note, of its rewordings."""
    is_note = past.entry(number).command.permanence is Permanence.NOTE
    rewordings = (later.entry for later in past.about(number) if isinstance(later.command, Reword))
    return Strike(number, tuple(n for n in rewordings if is_note and n not in past.struck()))
