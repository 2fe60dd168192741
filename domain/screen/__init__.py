"""The screen: the GM's own stream. No decider and no player's projection may import this."""

from typing import Any

from greffe.domain.screen import housekeeping, secrets


def secret_shapes(sheet: Any) -> tuple[Any, ...]:
    """Every kind of secret, in a game whose sheets are of type `sheet`."""
    return (
        secrets.SeedKept,
        secrets.SecretKept,
        secrets.ValuesKept,
        secrets.AdversaryIntroduced,
        secrets.SecretNoted,
        secrets.SecretReworded,
        secrets.SecretRetracted,
        secrets.SecretRevealed,
        secrets.WhisperSent,
        secrets.AdversaryPrepared[sheet],
        secrets.AdversaryRevised[sheet],
        secrets.SecretUndone,
        housekeeping.KeyIssued,
        housekeeping.SeatTaken,
        housekeeping.Restored,
        housekeeping.PortChosen,
        housekeeping.Receipt,
    )
