"""Refusals and warnings, as typed values that an outer layer puts into words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto

from msgspec import Struct


class Notice:
    """A reason, and the facts that its wording needs."""

    def __init__(self, reason: Enum, **facts: object) -> None:
        self.reason = reason
        self.facts = facts

    @property
    def code(self) -> str:
        """The reason as programs see it, the same in every language."""
        return self.reason.name.lower()


class Refusal(Notice, Exception):
    """The command cannot be recorded.

    `field` is the action's field at fault, if one is, as `points.corpus`. `remedies` are actions
    to take instead, in which an empty text is one that has still to be written.
    """

    def __init__(
        self, reason: Enum, *, field: str = "", remedies: Sequence[Struct] = (), **facts: object
    ) -> None:
        super().__init__(reason, **facts)
        self.field = field
        self.remedies = remedies


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Whatever is refused meanwhile is the fault of this field, or of a part of it."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = f"{field}.{refusal.field}" if refusal.field else field
        raise


class Why(Enum):
    """The reasons that every game shares."""

    # Input
    OUT_OF_RANGE = auto()
    TOO_LONG = auto()
    TOO_MANY = auto()
    EMPTY_TEXT = auto()
    UNKNOWN_NAME = auto()
    MISSPELT_NAME = auto()
    NOTHING_TO_NAME = auto()
    AMBIGUOUS_NAME = auto()
    FORMER_NAME = auto()
    NAMED_TWICE = auto()
    FORBIDDEN = auto()
    NEWER_COMMAND = auto()
    # The campaign and its sessions
    ALREADY_FOUNDED = auto()
    NO_SESSION = auto()
    SESSION_OPEN = auto()
    NOTHING_TO_RESUME = auto()
    NO_SUCH_SESSION = auto()
    NO_SUCH_ENTRY = auto()
    NO_SUCH_RULE = auto()
    BAD_RULE_VALUE = auto()
    # Characters and scenes
    NO_SUCH_CHARACTER = auto()
    NO_CHARACTERS = auto()
    NAME_TAKEN = auto()
    RETIRED = auto()
    ADVERSARY = auto()
    CHANGES_SIDE = auto()
    NO_SUCH_SIDE = auto()
    NOTHING_CHANGED = auto()
    ALREADY_IN_SCENE = auto()
    NOT_IN_SCENE = auto()
    NOBODY_IN_SCENE = auto()
    ALREADY_MARKED = auto()
    NOT_MARKED = auto()
    NO_ROUNDS = auto()
    BELOW_ZERO = auto()
    SCENE_IS_ON = auto()
    ALREADY_ABSENT = auto()
    GROUP_OF_PLAYERS = auto()
    SECRET_PLAYER = auto()
    # Dice
    WRONG_DICE_COUNT = auto()
    WRONG_FACE = auto()
    DRAWN_FACES_STAY = auto()
    OTHER_SIDES = auto()
    BAD_NOTATION = auto()
    STRICT_COMPARISON = auto()
    UNSUPPORTED_NOTATION = auto()
    COUNT_IN_SUM = auto()
    COUNTS_IN_VAIN = auto()
    NOT_A_ROLL = auto()
    NO_DICE = auto()
    TOO_MANY_OUTCOMES = auto()
    BAD_PROOF = auto()
    NOT_CALLED = auto()
    OTHER_TERMS = auto()
    MORE_THAN_TERMS = auto()
    # Corrections, seals and disputes
    NOTHING_TO_CORRECT = auto()
    ANOTHER_KIND = auto()
    LAST_IS_SECRET = auto()
    NOTE_CHANGES_SESSION = auto()
    RETRACTION_STAYS = auto()
    ENTRY_VOIDED = auto()
    NEVER_CORRECTED = auto()
    ONE_AT_A_TIME = auto()
    CANNOT_MOVE = auto()
    FROM_A_SEAT = auto()
    LINK_STAYS_ENDED = auto()
    NOTHING_EARLIER = auto()
    EARLIER_ENTRY = auto()
    EARLIER_SECRET = auto()
    EARLIER_NOTE = auto()
    IN_THE_WAY = auto()
    WOULD_FAIL = auto()
    OTHER_DICE = auto()
    OTHER_OUTCOME = auto()
    OTHER_TRANSFORMATION = auto()
    OTHER_FALL = auto()
    RESTS_ON_IT = auto()
    QUOTES_NOBODY = auto()
    HOLDS_THE_PLACE = auto()
    OTHER_SESSION = auto()
    TAKEN_BACK = auto()
    NO_WORDS = auto()
    REWORD_AGAIN = auto()
    STRUCK = auto()
    NEVER_WITHHELD = auto()
    STILL_STANDS = auto()
    NOT_A_NOTE = auto()
    NO_SUCH_PICTURE = auto()
    ALREADY_RETRACTED = auto()
    NO_SEAL = auto()
    ALREADY_REVEALED = auto()
    SEAL_MISMATCH = auto()
    SEALED = auto()
    SEALED_OTHERWISE = auto()
    NOT_DISPUTED = auto()
    # Warnings
    MISSING_GLYPHS = auto()
    OLDER_WORDS = auto()
    COUNTS_AGAIN = auto()
    DICE_STAY_SPENT = auto()
    BACKUP_FAILED = auto()
    RESTORED = auto()
    ENTRIES_GONE = auto()
    OTHERS_STAND = auto()
    AMEND_TO_MEND = auto()
    MEND_GOING_FORWARD = auto()


class ScreenWhy(Enum):
    """The reasons about what is behind the screen, whose words give none of it away."""

    STILL_HIDDEN = auto()
    NAME_TAKEN = auto()
    NO_SUCH_NOTE = auto()
    ALREADY_REVEALED = auto()
    ANOTHER_KIND = auto()
    NOT_A_WHISPER = auto()
    ALREADY_SENT = auto()
    NO_SUCH_CHARACTER = auto()
    WHISPER_WAITS = auto()
    SCENE_TAKEN = auto()
    NO_SUCH_SCENE = auto()
    # Warnings
    MISSING_PICTURE = auto()
    REMOTE_PICTURE = auto()
    DAMAGED_PICTURE = auto()
    DAMAGED_PORTRAIT = auto()
    # What became of a secret
    RECORDED = auto()
    PREPARED = auto()
    SENT = auto()


class Noun(Enum):
    """What a refusal is about, when its reason is a general one."""

    CHARACTER = auto()
    NAME = auto()
    TEXT = auto()
    ITEM = auto()
    MARK = auto()
    DURATION = auto()
    COUNTER = auto()
    SCENE = auto()
    GROUP = auto()
    RULE = auto()
    DICE = auto()
    SIDES = auto()
    KEPT = auto()
    NUMBER = auto()
