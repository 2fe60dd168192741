"""Pages: the notes of the GM's notebook, as one reader may see them."""

from msgspec import Struct

from greffe.domain.table import CharacterId


def note_id(number: int) -> str:
    return f"S{number}"


class Page(Struct, frozen=True, kw_only=True):
    """`speaker`, `to` and `about` are names. Only the GM's pages have the last four fields."""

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
