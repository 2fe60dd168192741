"""Public notes: the story that recaps tell. They leave the table as it is."""

from enum import StrEnum
from typing import ClassVar

from greffe.domain.basics.limits import check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.character import CharacterId
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command, Entry, Permanence
from greffe.domain.log.events import Event, Retracted
from greffe.domain.log.taken_back import require_live, retracted
from greffe.domain.table import AnyTable


class Genre(StrEnum):
    """What a note is, if not plain words. A `REMARK` is the GM's own, and no clue.

    A `MEMORY` is what its speaker keeps of a session.
    """

    ALOUD = "aloud"
    LETTER = "letter"
    MEMORY = "memory"
    REMARK = "note"


def afterword(session: int) -> str:
    """The bookmark of the notes added to a session once a later one had begun."""
    return f"afterword:{session:010}"


class Noted(Event, frozen=True, tag="note.added"):
    """`past_session` is set only for a note about an earlier session than its entry's.

    The story tells it `after` that entry, if one is named.
    """

    text: str
    speaker: CharacterId | None = None
    past_session: int | None = None
    after: int | None = None
    revealed: bool = False
    summary: bool = False
    picture: str = ""
    genre: Genre | None = None
    markdown: bool = False

    @property
    def bookmark(self) -> str | None:
        return afterword(self.past_session) if self.past_session else None


class Note(Command, frozen=True, tag="note"):
    """A `revealed` note was a secret one until now. A `summary` opens its session's recap.

    One with a `picture` needs no text. Only a text that came from a scenario is `markdown`.
    """

    permanence: ClassVar[Permanence] = Permanence.NOTE
    plays: ClassVar[bool] = False
    is_writing: ClassVar[bool] = True

    text: str
    speaker: CharacterId | None = None
    session: int | None = None
    after: int | None = None
    revealed: bool = False
    summary: bool = False
    picture: str = ""
    genre: Genre | None = None
    markdown: bool = False

    @property
    def follows(self) -> int | None:
        return self.after

    def open_to(self, who: CharacterId, table: AnyTable) -> bool:
        """A player speaks in character, and remembers a session until the next one starts."""
        if self.genre is not Genre.MEMORY:
            return self == Note(self.text, who)
        memories = (Note(self.text, who, n, genre=Genre.MEMORY) for n in (None, table.session))
        return bool(table.session) and not table.in_session and self in memories

    def decide(self, decision: AnyDecision) -> None:
        table: AnyTable = decision.table
        check_text(self.text, optional=bool(self.picture), field="text")
        if self.speaker not in (None, *table.characters) and not table.unsure:
            raise Refusal(Why.NO_SUCH_CHARACTER, field="speaker")
        session = session_for_note(table, self.session)
        if self.after is not None:
            session = decision.earlier(self.after, "after").session
            if self.session not in (None, session):
                raise Refusal(Why.OTHER_SESSION, entry=self.after, session=session, field="session")
        past_session = session if session < table.current_session else None
        told = (self.after, self.revealed, self.summary, self.picture, self.genre, self.markdown)
        decision.record(Noted(self.text, self.speaker, past_session, *told))


class Retract(Command, frozen=True, tag="retract"):
    plays: ClassVar[bool] = False

    entry: int

    def decide(self, decision: AnyDecision) -> None:
        past = decision.past
        if decision.amends:
            # An amendment is filed under the entry it replaces, where its note would not find it.
            raise Refusal(Why.RETRACTION_STAYS)
        if not is_note(decision.earlier(self.entry)):
            raise Refusal(Why.NOT_A_NOTE, entry=self.entry, field="entry")
        require_live(past, self.entry)
        if by := {**retracted(past, past.about(self.entry)), **past.struck()}.get(self.entry):
            raise Refusal(Why.ALREADY_RETRACTED, entry=self.entry, by=by, field="entry")
        decision.record(Retracted(self.entry))


def is_note(entry: Entry) -> bool:
    """Withheld or not."""
    return entry.command.kind == Note.__struct_config__.tag


def session_for_note(table: AnyTable, asked: int | None) -> int:
    if asked is not None and not 1 <= asked <= table.current_session:
        raise Refusal(Why.NO_SUCH_SESSION, session=asked, last=table.session, field="session")
    return asked or table.current_session


def check_same_session(replaced: Entry, decision: AnyDecision) -> None:
    """An amendment is filed under the entry it replaces, so a note cannot move to another recap."""
    old = replaced.find(Noted)
    for new in decision.events:
        if old and isinstance(new, Noted) and new.past_session != old.past_session:
            raise Refusal(Why.NOTE_CHANGES_SESSION)
