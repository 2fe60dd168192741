"""The Emotion gauge, and the transformation that waits at its top."""

from enum import StrEnum

from msgspec.structs import replace

from greffe.domain.character import CharacterId
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.state import (
    CONTAGION_CHAINS,
    GAUGE_TOP,
    HydeDecision,
    HydeTable,
    Transformation,
)
from greffe.domain.log.events import Event

CONTAGION_RISE = 1
ADVISED_TRANSFORMATIONS = 2


class Cause(StrEnum):
    CHARGED_FAILURE = "charged_failure"
    CRITICAL_FAILURE = "critical_failure"
    PARTIAL_SUCCESS = "partial_success"
    TAKEN_BACK = "taken_back"
    JOKER = "joker"
    CONTAGION = "contagion"
    RESISTANCE = "resistance"
    HUMANITY = "humanity"
    CHAPTER_END = "chapter_end"
    VISION = "vision"
    RULING = "ruling"
    HUMAN_AGAIN = "human_again"
    NEW_SESSION = "new_session"


RISES = (Cause.CHARGED_FAILURE, Cause.CRITICAL_FAILURE, Cause.PARTIAL_SUCCESS)


class GaugeMoved(Event, frozen=True, tag="hyde.gauge_moved"):
    """`by` is what the cause asked for; the gauge may have stopped short, at either end."""

    who: CharacterId
    cause: Cause
    by: int
    before: int
    after: int
    why: str = ""
    caught_from: CharacterId | None = None

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        if self.cause is Cause.VISION:
            table = replace(table, vision_spent=True)
        elif self.cause in RISES and (test := table.tests.get(self.who)) and test.entry == entry:
            table = table.with_test(self.who, replace(test, rise=test.rise + self.by))
        return table.with_character(replace(table.characters[self.who], gauge=self.after))


class Transformed(Event, frozen=True, tag="hyde.transformed"):
    who: CharacterId

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        now = Transformation(table.scene.number, table.scene.number)
        table = replace(table, transformations=table.transformations + 1)
        if test := table.tests.get(self.who):
            table = table.with_test(self.who, replace(test, rise=0))
        return table.changing(self.who, is_hyde=True, transformation=now)

    @property
    def milestone(self) -> object:
        return self.who


def move_gauge(
    decision: HydeDecision, who: CharacterId, by: int, cause: Cause, why: str = ""
) -> None:
    """Move a gauge, with all that follows. Nothing moves the gauge of a Hyde."""
    if not _shift(decision, who, by, cause, why):
        return
    spreading = [who]
    for source in spreading:
        if (scene := decision.table.scene_of(source)) is None:
            continue
        for witness in decision.table.players_in(scene):
            turned = _shift(decision, witness.id, CONTAGION_RISE, Cause.CONTAGION, source=source)
            if turned and CONTAGION_CHAINS.on(decision.table):
                spreading.append(witness.id)
    if decision.table.transformations > ADVISED_TRANSFORMATIONS:
        decision.warn(HydeWhy.MANY_TRANSFORMATIONS, count=decision.table.transformations)


def set_gauge(decision: HydeDecision, who: CharacterId, level: int, cause: Cause) -> None:
    if by := level - decision.table.characters[who].gauge:
        move_gauge(decision, who, by, cause)


def _shift(
    decision: HydeDecision,
    who: CharacterId,
    by: int,
    cause: Cause,
    why: str = "",
    source: CharacterId | None = None,
) -> bool:
    """Move one gauge, and say whether that transformed its character."""
    character = decision.table.characters[who]
    if character.is_hyde:
        return False
    after = min(max(character.gauge + by, 0), GAUGE_TOP)
    decision.record(GaugeMoved(who, cause, by, character.gauge, after, why, source))
    if after < GAUGE_TOP:
        return False
    if character.acts_to_write:
        decision.warn(HydeWhy.ACTS_FORGONE, name=character.name, count=character.acts_to_write)
    decision.record(Transformed(who))
    return True
