"""Dystopie, as the engine sees it."""

from types import MappingProxyType

from greffe.domain.character import CharacterId
from greffe.domain.decision import Game
from greffe.domain.dystopie import catalogue, drugs, fights, points, powers, rolls, state, wounds
from greffe.domain.dystopie.notices import DystopieWhy
from greffe.domain.dystopie.sheet import DystopieSheet, review
from greffe.domain.dystopie.state import DystopieDecision, DystopieTable


class Dystopie(Game):
    sheet = DystopieSheet
    table = DystopieTable
    test = rolls.RollTest
    has_rounds = True
    advice = (DystopieWhy.HEALTH_REACHED,)
    pregens = MappingProxyType({})
    modules = (rolls, fights, points, wounds, catalogue, powers, drugs)
    house_rules = (
        state.UNTRAINED_SKILL,
        state.MARGIN,
        state.REST_POINTS,
        state.SUPERFICIAL_WOUND,
        state.WITHDRAWAL_DICE,
        state.SKIP_FALLEN,
    )

    review_sheet = staticmethod(review)
    see_out = staticmethod(fights.withdraw)

    def fallen(self, table: DystopieTable) -> set[CharacterId]:
        return {who for who, character in table.characters.items() if character.is_overcome}

    def check_edited(self, decision: DystopieDecision, who: CharacterId) -> None:
        wounds.check_fall(decision, who)
        points.check_spent(decision, who)

    def close_scene(self, decision: DystopieDecision) -> None:
        fights.end_any_fight(decision)
        drugs.close_scene(decision)

    open_session = close_scene


GAME = Dystopie()
