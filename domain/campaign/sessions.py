"""Sessions, and the words that players mix into a session's dice."""

from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics import limits, proofs
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign import marks, scenes
from greffe.domain.character import CharacterId
from greffe.domain.decision import AnyDecision
from greffe.domain.dice.ledger import ChainAnchored, WordGiven
from greffe.domain.log.entry import Command, Lasting, Permanence
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable


def opening(session: int) -> str:
    """The bookmark of a session's first entry."""
    return f"session:{session:010}"


class SessionStarted(Event, frozen=True, tag="session.started"):
    opens_session: ClassVar[bool] = True

    session: int
    date: str
    present: tuple[CharacterId, ...]
    title: str = ""
    resumed: bool = False

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        # Keeping only the names of the retired keeps the table small in a long campaign.
        # A resumed scene may still speak of them.
        kept = {
            who: character
            for who, character in table.characters.items()
            if self.resumed or not character.retired or character.seals
        }
        gone = [character for who, character in table.characters.items() if who not in kept]
        return replace(
            table.remembering(gone).next_session(),
            session=self.session,
            session_title=self.title,
            session_entry=entry,
            in_session=True,
            present=self.present,
            characters=kept,
        )

    @property
    def bookmark(self) -> str:
        return opening(self.session)


class SessionEnded(Event, frozen=True, tag="session.ended"):
    session: int

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table, in_session=False, calls={})


class StartSession(Command, frozen=True, tag="session.start"):
    permanence: ClassVar[Permanence] = Permanence.FINAL

    date: str
    anchor: str
    title: str = ""
    absent: tuple[CharacterId, ...] = ()
    resume: bool = False
    seeded: bool = False

    def decide(self, decision: AnyDecision) -> None:
        table: AnyTable = decision.table
        if table.in_session:
            raise Refusal(Why.SESSION_OPEN, session=table.session)
        if self.resume and not table.session:
            raise Refusal(Why.NOTHING_TO_RESUME, field="resume")
        if not proofs.is_hex(self.anchor):
            raise Refusal(Why.BAD_PROOF)
        limits.check_name(self.title, optional=True, field="title")
        limits.check_name(self.date, field="date")
        absent = [table.player(who, "absent").id for who in self.absent]
        present = tuple(player.id for player in table.players if player.id not in absent)

        decision.record(
            SessionStarted(table.session + 1, self.date, present, self.title, self.resume)
        )
        decision.record(ChainAnchored(self.anchor, seeded=self.seeded))
        if self.resume:
            for who in absent:
                scenes.show_out(decision, who)
            for who in present:
                if table.scene.whole_table and who not in table.present:
                    scenes.bring_in(decision, who)
        else:
            decision.game.open_session(decision)
            marks.close_scene(decision)
            decision.record(scenes.SceneStarted("", present))


class EndSession(Command, frozen=True, tag="session.end"):
    permanence: ClassVar[Permanence] = Permanence.FINAL

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        decision.record(SessionEnded(decision.table.session))
        decision.game.close_session(decision)


class RenewDice(Lasting, frozen=True, tag="dice.renew"):
    """A restored campaign leaves its chain, whose next links the players may have seen."""

    since: ClassVar[int] = 3

    anchor: str

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        if not proofs.is_hex(self.anchor):
            raise Refusal(Why.BAD_PROOF)
        decision.record(ChainAnchored(self.anchor))


class GiveWord(Lasting, frozen=True, tag="word"):
    word: str
    by: str = ""

    def open_to(self, who: CharacterId, table: AnyTable) -> bool:
        return self.by == str(table.characters[who].name)

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        limits.check_name(self.word, field="word")
        limits.check_name(self.by, optional=True, field="by")
        decision.record(WordGiven(self.word, self.by))
