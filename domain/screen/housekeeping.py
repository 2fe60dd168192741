"""What the screen stores for the server: the links' keys, the port, and receipts."""

from greffe.domain.basics.stored import Stored
from greffe.domain.screen.secrets import Secret
from greffe.domain.table import CharacterId

LINKS, RESTORED = "links", "links:restored"


def receipt_for(seat: CharacterId | None, nonce: str) -> str:
    return f"receipt:{nonce}:{seat or ''}"


class Housekeeping(Secret, frozen=True):
    """What the server keeps from one run to the next. No correction reaches it."""

    @property
    def bookmark(self) -> str:
        return LINKS


class KeyIssued(Housekeeping, frozen=True, tag="screen.key"):
    """The key of a seat's link or, with no `seat`, of the table's. It replaces the last one.

    One that `unseats` was asked for by the GM.
    """

    key: str
    seat: CharacterId | None = None
    unseats: bool = False


class SeatTaken(Housekeeping, frozen=True, tag="screen.seat_taken"):
    """A device has the seat's present link."""

    seat: CharacterId


class Restored(Housekeeping, frozen=True, tag="screen.restored"):
    """Play goes on from a backup, and every earlier key is void.

    `salt` tells one restoration of a backup from another.
    """

    salt: str

    @property
    def bookmark(self) -> str:
        return RESTORED


class PortChosen(Housekeeping, frozen=True, tag="screen.port"):
    port: int


class Warned(Stored, frozen=True):
    code: str
    message: str


class KeptAnswer(Stored, frozen=True):
    """What a command answered, beyond what its entry holds."""

    entry: int | None = None
    warnings: tuple[Warned, ...] = ()
    note: str = ""
    roll_shown: bool = False


class Receipt(Housekeeping, frozen=True, tag="screen.receipt"):
    """A command that came with a nonce was recorded. `digest` is the hash of its words."""

    nonce: str
    digest: str
    answers: tuple[KeptAnswer, ...]
    several: bool = False
    seat: CharacterId | None = None

    @property
    def bookmark(self) -> str:
        return receipt_for(self.seat, self.nonce)
