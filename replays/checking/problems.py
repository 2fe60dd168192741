"""What can be wrong with a log."""

from enum import Enum, auto

from greffe.domain.basics.notices import Refusal


class Fault(Enum):
    UNREADABLE = auto()
    SAVED_AGAIN = auto()
    NEWER = auto()
    MISNUMBERED = auto()
    ALTERED = auto()
    LAST_ALTERED = auto()
    BROKEN_CHAIN = auto()
    BAD_TRAIL = auto()
    OLDER = auto()
    NOT_TAKEN_BACK = auto()
    BAD_TEXT = auto()
    MISSING_TEXT = auto()
    BAD_LINK = auto()
    BAD_FACES = auto()
    BAD_SEAL = auto()
    BAD_VALUE = auto()
    REFUSED = auto()
    BAD_EVENTS = auto()
    MISFILED = auto()
    FINGERPRINT = auto()
    SCREEN = auto()
    SCREEN_SEAL = auto()
    SCREEN_SEED = auto()
    FILE = auto()


class Problem(Exception):
    def __init__(self, fault: Fault, entry: int, refusal: Refusal | None = None) -> None:
        self.fault = fault
        self.entry = entry
        self.refusal = refusal
