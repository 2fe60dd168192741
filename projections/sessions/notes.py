"""A note of the GM's notebook, as one reader may see it."""

from collections.abc import Iterable

from msgspec import Struct

from greffe.domain.campaign.notes import Genre
from greffe.domain.character import CharacterId
from greffe.projections.text.language import _, listing


def note_id(number: int) -> str:
    return f"S{number}"


def whisper_label(to: Iterable[str], *, waits: bool) -> str:
    if waits:
        return _("Waits to be sent to {name}", name=listing(to))
    return _("Whispered to {name}", name=listing(to))


class NoteView(Struct, frozen=True, kw_only=True):
    """`speaker`, `to` and `about` are names. Only the GM's notes have the fields from `id` on.

    `placed` is the entry after which it was given its scene, and `place` its rank there, if any.
    """

    text: str
    session: int
    after: int
    speaker: str
    to: tuple[str, ...]
    revealed_in: int | None
    passed: bool = False
    picture: str = ""
    genre: Genre | None = None
    markdown: bool = False
    id: str = ""
    subject: CharacterId = ""
    about: str = ""
    scene: str = ""
    waits: bool = False
    placed: int = 0
    place: int = 0
    title: str = ""
    defines: bool = False

    @property
    def kind(self) -> str:
        """clue, aloud, letter, picture or note."""
        return "picture" if self.picture else self.genre or ("note" if self.passed else "clue")

    @property
    def is_a_remark(self) -> bool:
        """The GM wrote it for their own eyes."""
        return self.genre is Genre.REMARK and not (self.to or self.defines)

    @property
    def number(self) -> int:
        return int(self.id.removeprefix("S"))

    @property
    def is_told(self) -> bool:
        return bool(self.revealed_in or (self.to and not self.waits))
