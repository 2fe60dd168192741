"""What Dystopie refuses, and what it warns about."""

from enum import Enum, auto


class DystopieWhy(Enum):
    NOT_ON_SHEET = auto()
    NOT_DEFINED = auto()
    NOT_ENOUGH_POINTS = auto()
    WRONG_RESERVE = auto()
    ENERGIE_CLOSED = auto()
    WRONG_COST = auto()
    NO_POINTS_NAMED = auto()
    POOL_SIZE = auto()
    ONE_DIE_EACH = auto()
    NO_FIGHT = auto()
    NO_FIGHTERS = auto()
    ALREADY_FIGHTING = auto()
    NOT_FIGHTING = auto()
    ATTACKS_ONESELF = auto()
    NOT_ATTACKED = auto()
    UNHURT = auto()
    NO_SUPERFICIAL_WOUND = auto()
    NOT_USING = auto()
    # Warnings
    POOL_UNDER_NEED = auto()
    OUT_OF_TURN = auto()
    NO_SIMPLE_ACTION = auto()
    NO_COMPLEX_ACTION = auto()
    OUTSIDE_THE_FIGHT = auto()
    HEALTH_REACHED = auto()
    REST_IN_FIGHT = auto()
    ENERGIE_UNUSABLE = auto()
    POINTS_OVER_MAXIMUM = auto()


class DystopieNoun(Enum):
    CHARACTERISTIC = auto()
    SKILL = auto()
    WEAPON = auto()
    MANOEUVRE = auto()
    POWER = auto()
    DRUG = auto()
    VELOCITY = auto()
    ARMOUR = auto()
    HEALTH = auto()
    NEED = auto()
    EXTRA = auto()
    DAMAGE = auto()
    COST = auto()
    RECOVERY = auto()
    SCENES = auto()
    ADDICTION = auto()
    STEPS = auto()
