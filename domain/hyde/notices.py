"""What Hyde 1888 refuses, and what it warns about."""

from enum import Enum, auto


class HydeWhy(Enum):
    IS_HYDE = auto()
    NOT_HYDE = auto()
    ALREADY_PROLONGED = auto()
    JOKER_SPENT = auto()
    NO_TEST_YET = auto()
    JOKER_ON_CRITICAL = auto()
    ONE_JOKER_DIE = auto()
    TWO_DICE_DUE = auto()
    THREE_DICE_DUE = auto()
    VISION_IS_MENTAL = auto()
    AGAINST_ONESELF = auto()
    NOT_ON_SHEET = auto()
    ALREADY_WORN_SO = auto()
    NEVER_TRANSFORMED = auto()
    THREE_ACTS_WRITTEN = auto()
    NO_HIDDEN_ACT = auto()
    ADVERSARY_TRIGGER = auto()
    PLAYER_RECURRING = auto()
    WALK_ON = auto()
    NOT_A_WALK_ON = auto()
    OUTSIDE_THE_RANK = auto()
    # Warnings
    JOKER_IN_VAIN = auto()
    NO_RANK = auto()
    WEAK_RECURRING = auto()
    NO_TRIGGER = auto()
    OUT_OF_REACH = auto()
    PARTIAL_COST = auto()
    MEMORY_EARNED = auto()
    VISION_SPENT = auto()
    MANY_TRANSFORMATIONS = auto()
    HYDE_UNMOVED = auto()
    ACTS_TO_WRITE = auto()
    ACTS_FORGONE = auto()
    TEST_AFTER_REVEAL = auto()


class HydeNoun(Enum):
    TRAIT = auto()
    TRIGGER = auto()
    GEAR = auto()
    ASSET = auto()
    BONUS = auto()
    DIFFICULTY = auto()
    STEPS = auto()
    DIE = auto()
