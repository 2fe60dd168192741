"""Who acts, and who reads."""

from msgspec import Struct

from greffe.domain.character import CharacterId


class Gm(Struct, frozen=True):
    """May do anything, and see behind the screen."""


class Seat(Struct, frozen=True):
    """One character's player."""

    who: CharacterId


class Everyone(Struct, frozen=True):
    """Sees the table, and records nothing."""


Actor = Gm | Seat
Reader = Gm | Seat | Everyone

GM, EVERYONE = Gm(), Everyone()
