"""What the pages show of the server itself, rather than of the campaign."""

from typing import Literal

from msgspec import Struct

from greffe.domain.table import CharacterId


class Setting(Struct, frozen=True):
    """`base` starts the players' links. `requests` holds the code of each phone that waits."""

    base: str
    gm_key: str
    reach: Literal["local", "lan", "proxy"] = "local"
    drawn_only: bool = False
    connected: frozenset[str] = frozenset()
    requests: tuple[tuple[str, CharacterId], ...] = ()

    def link(self, key: str) -> str:
        return f"{self.base}/{key}/"
