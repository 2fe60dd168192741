"""Hyde 1888, as the engine sees it."""

from greffe.domain.decision import Game
from greffe.domain.hyde import acts, emotions, form, gauge, gear, joker, rolls, state
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.sheet import PREGENS, HydeSheet, review
from greffe.domain.hyde.state import HydeTable


class Hyde(Game):
    sheet = HydeSheet
    table = HydeTable
    test = rolls.RollTest
    pregens = PREGENS
    modules = (rolls, joker, gauge, emotions, form, gear, acts)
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

    review_sheet = staticmethod(review)
    check_edited = staticmethod(gear.check_worn)
    open_session = staticmethod(form.open_session)
    close_session = staticmethod(acts.close_session)
    close_scene = staticmethod(form.close_scene)
    close_chapter = staticmethod(emotions.close_chapter)


GAME = Hyde()
