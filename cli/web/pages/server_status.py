"""What the pages show of the server itself, rather than of the campaign."""

from typing import Literal

from msgspec import Struct

from greffe.cli.web.addresses import Address
from greffe.domain.basics.notices import Why
from greffe.domain.character import CharacterId

# Who can connect. A server is offline if it would let a network in, but is on none.
Reach = Literal["local", "lan", "offline", "proxy"]


class ServerStatus(Struct, frozen=True):
    """`base` starts the players' links. `requests` holds the code of each phone that waits.

    `restored` says why the links are new, until the GM has read it. The `tunnel` that the GM
    gave for players at a distance is to be pointed at `local`.
    """

    base: str
    gm_key: str
    reach: Reach = "local"
    drawn_only: bool = False
    connected: frozenset[str] = frozenset()
    requests: tuple[tuple[str, CharacterId], ...] = ()
    restored: Why | None = None
    addresses: tuple[Address, ...] = ()
    local: str = ""
    tunnel: str = ""

    def link(self, key: str) -> str:
        return f"{self.base}/{key}/"
