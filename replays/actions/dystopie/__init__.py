"""The actions of Dystopie, which are all commands of its rules."""

from greffe.domain.basics.notices import Refusal
from greffe.domain.dystopie.fights import Delay, NextTurn, RollInitiative, Surge
from greffe.domain.dystopie.game import GAME
from greffe.domain.dystopie.notices import DystopieWhy
from greffe.replays.actions.action import AnyAction

ACTIONS = GAME.commands


def remedy(refusal: Refusal, action: AnyAction) -> AnyAction | None:
    match refusal.reason, action:
        case DystopieWhy.NO_FIGHT, NextTurn() | Surge() | Delay():
            return RollInitiative(())
        case DystopieWhy.NOT_FIGHTING, Surge(who=who):
            return RollInitiative((who,))
    return None
