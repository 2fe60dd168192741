"""Seals: a public commitment to a secret, which a reveal opens."""

from typing import ClassVar

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command, Permanence
from greffe.domain.log.events import Event, Reference
from greffe.domain.log.taken_back import require_live


class Sealed(Event, frozen=True):
    seal: str

    def open(self, decision: AnyDecision, entry: int, secret: str) -> None:
        """Record what the secret of `entry` means, now that everyone knows it."""
        raise NotImplementedError


class SealOpened(Reference, frozen=True, tag="seal.opened"):
    pass


class Seal(Command, frozen=True):
    """The public form of a command that takes a secret."""

    is_proof: ClassVar[bool] = True

    seal: str

    def checked_seal(self) -> str:
        if not proofs.is_hex(self.seal):
            raise Refusal(Why.BAD_PROOF)
        return self.seal


class Reveal(Command, frozen=True, tag="reveal"):
    permanence: ClassVar[Permanence] = Permanence.FINAL

    entry: int
    salt: str
    secret: str

    def decide(self, decision: AnyDecision) -> None:
        sealed = decision.earlier(self.entry).find(Sealed)
        if sealed is None:
            raise Refusal(Why.NO_SEAL, entry=self.entry, field="entry")
        require_live(decision.past, self.entry)
        for later in decision.past.about(self.entry):
            if later.find(SealOpened):
                raise Refusal(Why.ALREADY_REVEALED, entry=self.entry, by=later.entry, field="entry")
        if not opens(sealed, decision.table.campaign, self.entry, self.salt, self.secret):
            raise Refusal(Why.SEAL_MISMATCH, entry=self.entry)
        decision.record(SealOpened(self.entry))
        sealed.open(decision, self.entry, self.secret)


def opens(sealed: Sealed, campaign: str, entry: int, salt: str, secret: str) -> bool:
    return (
        proofs.is_hex(salt, proofs.SALT_BYTES)
        and proofs.seal(bytes.fromhex(salt), campaign, entry, secret) == sealed.seal
    )
