"""What can be wrong with a log."""

from enum import Enum

from greffe.domain.basics.notices import Notice
from greffe.projections.text.language import N_
from greffe.replays.storage import players_log


class Fault(Enum):
    """Its name is its code, and its value what is said of the entry."""

    UNREADABLE = N_("it is cut short or garbled, and cannot be read as an entry.")
    SAVED_AGAIN = players_log.SAVED_AGAIN
    NEWER = N_("it comes from a newer greffe. Upgrade greffe to check it.")
    MISNUMBERED = N_("it bears another number: an entry is missing, doubled or out of order.")
    ALTERED = N_("it was altered: the next entry does not hold its hash.")
    LAST_ALTERED = N_(
        "it is not the last entry that was written: it was altered, or later ones are lost."
    )
    BROKEN_CHAIN = N_("the chain is broken: it does not hold the hash of the entry before.")
    BAD_TRAIL = N_("its trail is wrong: an earlier line is not what it claims to be.")
    OLDER = N_("it follows older rules than an entry before it.")
    NOT_TAKEN_BACK = N_("it is withheld, or rests on a line that is, and nothing takes that back.")
    BAD_TEXT = N_("it was altered: its words are not those that were written.")
    MISSING_TEXT = N_("its words are missing, and nothing takes them back or rewords them.")
    BAD_LINK = N_("its dice link is not the next one of the session's anchor.")
    BAD_FACES = N_("its faces do not follow from its dice link or its declared dice.")
    BAD_SEAL = N_("the secret that it reveals does not open the seal.")
    BAD_VALUE = N_(
        "an adversary's number is not the one that was sealed, or was held back when it was due."
    )
    REFUSED = N_("the rules refuse its command. {refusal}")
    BAD_EVENTS = N_("its events do not follow from its command.")
    MISFILED = N_("the file's index has it under the wrong bookmark.")
    FINGERPRINT = N_(
        "the log ends here without passing through the fingerprint: it is cut short, rewritten, or"
        " of another campaign."
    )
    SCREEN = N_("the screen was altered at or after this point.")
    SCREEN_SEAL = N_("the screen does not hold the secret under its seal.")
    SCREEN_SEED = N_("the screen does not hold the seed of its anchor.")
    PICTURE = N_("its picture is damaged or missing. Add the same picture again, to mend it.")
    SCREEN_PICTURE = N_("a picture that was put behind the screen after it is damaged. {refusal}")
    FILE = N_("SQLite finds the file damaged. Go back to a backup.")


class Problem(Exception):
    def __init__(self, fault: Fault, entry: int, refusal: Notice | None = None) -> None:
        self.fault = fault
        self.entry = entry
        self.refusal = refusal
