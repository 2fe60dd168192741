"""Pages: the notes of the GM's notebook, as one reader may see them."""

from collections.abc import Iterable

from msgspec import Struct

from greffe.domain.table import CharacterId
from greffe.projections.text.language import _, listing


def note_id(number: int) -> str:
    return f"S{number}"


def whisper_label(to: Iterable[str], *, waits: bool) -> str:
    if waits:
        return _("Waits to be sent to {name}", name=listing(to))
    return _("Whispered to {name}", name=listing(to))


class Page(Struct, frozen=True, kw_only=True):
    """`speaker`, `to` and `about` are names. Only the GM's pages have the last six fields.

    `written` is the entry that it followed then, though a whisper may have been sent later.
    """

    text: str
    session: int
    after: int
    speaker: str
    to: tuple[str, ...]
    revealed_in: int | None
    passed: bool = False
    id: str = ""
    subject: CharacterId = ""
    about: str = ""
    scene: str = ""
    waits: bool = False
    written: int = 0

    @property
    def number(self) -> int:
        return int(self.id.removeprefix("S"))

    @property
    def is_told(self) -> bool:
        return bool(self.revealed_in or (self.to and not self.waits))
