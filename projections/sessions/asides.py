"""Asides: a reader's secrets, each placed beside the public entry that it follows."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from greffe.domain.campaign.notes import Genre
from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment, Record
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.notes import NoteView
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import captioned, spoken_line

# What JSON and the database give of an aside.
WRITTEN = ("kind", "after", "label", "text", "speaker", "to")


class AsideKind(StrEnum):
    NOTE = "note"
    WHISPER = "whisper"
    SEALED = "sealed"
    ROLL = "roll"
    ADVERSARY = "adversary"
    NAME = "name"


class Aside(Struct, frozen=True):
    """`after` is the public entry that it follows.

    One that `is_preparation` was written ahead of play, and is no part of a session's story.
    """

    kind: AsideKind
    after: int
    label: str
    text: str
    speaker: str = ""
    to: CharacterId | None = None
    picture: str = ""
    genre: Genre | None = None
    markdown: bool = False
    is_preparation: bool = False

    @property
    def line(self) -> Line:
        text = labelled(self.label, spoken_line(captioned(self.text, self.picture), self.speaker))
        return Line(text, Tone.SECRET, margin=_("GM"))


class Role(Struct, frozen=True):
    """An adversary that was prepared, under its real name, and the scene that it is for."""

    id: CharacterId
    name: str
    scene: str
    placed: int
    is_introduced: bool
    portrait: str = ""
    is_ally: bool = False


class Outline(Struct, frozen=True):
    """The scenario's name and its scenes' titles, as they were put in order after an entry."""

    name: str = ""
    scenes: tuple[str, ...] = ()
    placed: int = 0


class Secrets:
    """What one reader may see beyond the public record. This one, for everyone, holds nothing."""

    is_gm = False

    def of(self, episode: Episode) -> list[Aside]:
        """The asides of a session."""
        return []

    def notebook(self, record: Record) -> list[NoteView]:
        """The secret notes and whispers of every session, in the order written."""
        return []

    def notes_of(self, session: int, record: Record) -> list[NoteView]:
        """The GM's notes of one session, which are far quicker to read than the whole notebook."""
        return []

    def scene_notes(self, record: Record) -> list[NoteView]:
        """Likewise, those that belong to a prepared scene."""
        return []

    def shows(self, picture: str) -> bool:
        """Whether this reader may see a picture that is not public."""
        return False

    def outline(self) -> Outline:
        return Outline()

    def roles(self) -> list[Role]:
        return []

    def under(self, moment: Moment) -> Aside | None:
        """The hidden half of a public entry."""
        return None

    def roll(self, moment: Moment) -> RollView | None:
        """The roll that an entry made under seal."""
        return None

    def latest_rolls(self, record: Record) -> Iterator[Aside]:
        """The secret rolls that stand in the current session, the latest first."""
        return iter(())

    def sealed(self, character: AnyCharacter) -> list[Aside]:
        """What a character's closed seals cover."""
        return []

    def waiting(self, table: AnyTable) -> list[AnyCharacter]:
        """The adversaries not yet introduced, as they would come to the table."""
        return []

    def real_names(self) -> dict[CharacterId, str]:
        """The names under which the adversaries now at the table were prepared."""
        return {}
