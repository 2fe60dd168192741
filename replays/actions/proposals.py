"""Proposing a sheet, and answering. Only the server builds these actions, never a page."""

from greffe.domain.campaign.characters import Add, Edit
from greffe.domain.campaign.proposals import Outcome, Proposal
from greffe.domain.character import CharacterId, Sheet
from greffe.domain.screen.housekeeping import KeyIssued, SeatTaken
from greffe.domain.screen.proposals import ProposalSettled, SheetProposed
from greffe.replays.actions.action import Action
from greffe.replays.actions.links import new_key
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded


class Propose(Action, frozen=True, tag="propose"):
    ticket: str
    sheet: Sheet
    who: CharacterId | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        was = recorder.table.player(self.who).sheet if self.who else None
        return recorder.conceal(SheetProposed(self.ticket, self.sheet, self.who, was))


class Drop(Action, frozen=True, tag="proposal.drop"):
    proposal: Proposal
    outcome: Outcome

    def submit(self, recorder: Recorder) -> Recorded:
        return recorder.conceal(ProposalSettled(self.proposal.number, self.outcome))


class Accept(Action, frozen=True, tag="proposal.accept"):
    """`sheet` is the whole of it, as the GM would have it. A new character's phone is seated."""

    proposal: Proposal
    sheet: Sheet

    def submit(self, recorder: Recorder) -> Recorded:
        recorded, key = Recorded(None), ""
        if (who := self.proposal.who) is None:
            who, key = recorder.newcomer(None), new_key(recorder.world)
            recorded = recorder.publish(Add(self.sheet))
            recorder.conceal_all((KeyIssued(key, who), SeatTaken(who)))
        elif self.sheet != recorder.table.player(who).sheet:
            recorded = recorder.publish(Edit(who, self.sheet))
        recorder.conceal(ProposalSettled(self.proposal.number, Outcome.ACCEPTED, key))
        return recorded
