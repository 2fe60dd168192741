"""Flashes: the moments that take over a screen."""

from msgspec import Struct

from greffe.domain.table import CharacterId


class Flash(Struct, frozen=True):
    """It fills the table's display, and the phone of the character whom it `befalls`."""

    title: str
    text: str = ""
    befalls: CharacterId | None = None
