"""Hyde 1888, as the engine sees it."""

from greffe.domain.basics.notices import Notice
from greffe.domain.decision import Game
from greffe.domain.hyde import acts, emotions, form, gauge, gear, joker, rolls, state
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.sheet import PREGENS, HydeSheet, review
from greffe.domain.hyde.state import HydeDecision, HydeTable
from greffe.domain.table import CharacterId


class Hyde(Game):
    sheet = HydeSheet
    table = HydeTable
    test = rolls.RollTest
    pregens = PREGENS
    commands = (
        rolls.RollTest,
        joker.SpendJoker,
        emotions.Up,
        emotions.Down,
        emotions.Resist,
        emotions.ShareHumanity,
        form.Prolong,
        form.Revert,
        gear.Wear,
        acts.HideAct,
    )
    events = (
        rolls.Tested,
        joker.JokerSpent,
        gauge.GaugeMoved,
        gauge.Transformed,
        emotions.HumanityShared,
        form.Prolonged,
        form.Reverted,
        gear.GearWorn,
        acts.ActHidden,
        acts.ActRevealed,
    )
    house_rules = (
        state.CRITICAL_FAILURE_RAISES,
        state.PARTIAL_RAISES,
        state.RISES_STACK,
        state.CONTAGION_CHAINS,
        state.GAUGE_AFTER_HYDE,
        state.CRITICALS_STAND,
    )
    advice = (
        HydeWhy.NO_TRIGGER,
        HydeWhy.PARTIAL_COST,
        HydeWhy.MEMORY_EARNED,
        HydeWhy.MANY_TRANSFORMATIONS,
        HydeWhy.ACTS_FORGONE,
    )

    def review_sheet(self, sheet: HydeSheet) -> list[Notice]:
        return review(sheet)

    def check_edited(self, decision: HydeDecision, who: CharacterId) -> None:
        gear.check_worn(decision, who)

    def open_session(self, decision: HydeDecision) -> None:
        form.open_session(decision)

    def close_session(self, decision: HydeDecision) -> None:
        acts.close_session(decision)

    def close_scene(self, decision: HydeDecision) -> None:
        form.close_scene(decision)

    def close_chapter(self, decision: HydeDecision) -> None:
        emotions.close_chapter(decision)


GAME = Hyde()
