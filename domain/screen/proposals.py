"""What the screen stores of the sheets that players propose. No correction reaches them."""

from collections.abc import Iterable
from typing import Generic

from msgspec.structs import replace

from greffe.domain.campaign.proposals import Outcome, Proposal
from greffe.domain.character import CharacterId, S
from greffe.domain.screen.housekeeping import Housekeeping, KeyIssued, Restored
from greffe.domain.screen.secrets import ScreenEntry

PROPOSALS = "proposals"


class SheetProposed(Housekeeping, Generic[S], frozen=True, tag="screen.proposed"):
    """It replaces the last one of its seat or, for a new character, of its `ticket`."""

    ticket: str
    sheet: S
    who: CharacterId | None = None
    was: S | None = None

    bookmark = PROPOSALS


class ProposalSettled(Housekeeping, frozen=True, tag="screen.settled"):
    """`proposal` is a screen entry. A new character's phone is given the `key` of its seat."""

    proposal: int
    outcome: Outcome
    key: str = ""

    bookmark = PROPOSALS


def folded(known: list[Proposal], entries: Iterable[ScreenEntry]) -> list[Proposal]:
    """The last proposal of each seat and phone. It lapses with the link that it came through."""
    for entry in entries:
        match entry.event:
            case SheetProposed(ticket, sheet, who, was):
                others = (one for one in known if (one.who or one.ticket) != (who or ticket))
                known = [*others, Proposal(entry.entry, ticket, sheet, who, was)]
            case ProposalSettled(number, outcome, key):
                known = [
                    replace(one, outcome=outcome, key=key) if one.number == number else one
                    for one in known
                ]
            case KeyIssued(seat=seat):
                known = [one for one in known if one.who != seat]
            case Restored():
                known = []
    return known
