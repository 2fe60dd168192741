"""The commands that move a gauge without dice."""

from msgspec.structs import replace

from greffe.domain.basics.limits import check_range, check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending.corrections import fix
from greffe.domain.character import CharacterId
from greffe.domain.hyde.gauge import Cause, move_gauge
from greffe.domain.hyde.notices import HydeNoun, HydeWhy
from greffe.domain.hyde.state import HydeDecision, HydeTable
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event

RESISTANCE_RELIEF = 1
HUMANITY_RELIEF = 2
CHAPTER_RELIEF = 2


class HumanityShared(Event, frozen=True, tag="hyde.humanity_shared"):
    group: tuple[CharacterId, ...]

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        return replace(
            table, shared_humanity=tuple(dict.fromkeys(table.shared_humanity + self.group))
        )


class Up(Command, frozen=True, tag="hyde.up"):
    who: CharacterId
    steps: int
    why: str
    fixes: int | None = None

    def decide(self, decision: HydeDecision) -> None:
        check_range(HydeNoun.STEPS, self.steps, 1, field="steps")
        _move_human(decision, self.who, self.steps, Cause.RULING, self.why, self.fixes)


class Down(Command, frozen=True, tag="hyde.down"):
    who: CharacterId
    steps: int
    why: str
    fixes: int | None = None

    def decide(self, decision: HydeDecision) -> None:
        check_range(HydeNoun.STEPS, self.steps, 1, field="steps")
        _move_human(decision, self.who, -self.steps, Cause.RULING, self.why, self.fixes)


class Resist(Command, frozen=True, tag="hyde.resist"):
    """A deliberate act against the trigger calms the character."""

    who: CharacterId
    text: str

    def decide(self, decision: HydeDecision) -> None:
        _move_human(decision, self.who, -RESISTANCE_RELIEF, Cause.RESISTANCE, self.text)


class ShareHumanity(Command, frozen=True, tag="hyde.humanity"):
    """With nobody named, every player character in the scene takes part."""

    group: tuple[CharacterId, ...] = ()

    def decide(self, decision: HydeDecision) -> None:
        table = decision.table
        table.require_session()
        named = table.each_once(self.group, "group")
        group = [table.player(c.id, "group") for c in named] or table.players_in_scene
        if not group:
            raise Refusal(Why.NOBODY_IN_SCENE, field="group")
        decision.record(HumanityShared(tuple(character.id for character in group)))
        for character in group:
            if character.is_hyde:
                decision.warn(HydeWhy.HYDE_UNMOVED, name=character.name)
            move_gauge(decision, character.id, -HUMANITY_RELIEF, Cause.HUMANITY)


def close_chapter(decision: HydeDecision) -> None:
    for who in decision.table.present:
        if who not in decision.table.shared_humanity:
            move_gauge(decision, who, -CHAPTER_RELIEF, Cause.CHAPTER_END)


def _move_human(
    decision: HydeDecision,
    who: CharacterId,
    by: int,
    cause: Cause,
    why: str,
    fixes: int | None = None,
) -> None:
    decision.table.require_session()
    decision.table.human(who)
    if cause is Cause.RESISTANCE:
        check_text(why, field="text")
    else:
        check_text(why, optional=fixes is not None or decision.version >= 3, field="why")
    fix(decision, fixes)
    move_gauge(decision, who, by, cause, why)
