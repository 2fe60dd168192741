"""The refusals and warnings that name an entry or a note by its number, as a page words them."""

from collections.abc import Mapping
from enum import Enum

from greffe.domain.basics.notices import ScreenWhy, Why
from greffe.projections.text.language import N_

WORDS: Mapping[Enum, str] = {
    Why.NO_SUCH_ENTRY: N_("That is not in this campaign. Reload the page."),
    Why.OTHER_TERMS: N_("This is not the roll that the GM asked for. Answer the latest call."),
    Why.NO_DICE: N_("No dice were thrown in the open for this."),
    Why.NOTHING_TO_CORRECT: N_(
        "It is too late to change this: a secret was revealed, or a session began or ended."
    ),
    Why.ANOTHER_KIND: N_("That was something else, so this cannot take its place."),
    Why.LAST_IS_SECRET: N_("The last thing that you did was something else, behind the screen."),
    Why.ENTRY_VOIDED: N_("That was already taken back or corrected."),
    Why.NEVER_CORRECTED: N_("That stays on the record for good."),
    Why.ONE_AT_A_TIME: N_("Each roll of a group stands alone. Amend them one by one."),
    Why.CANNOT_MOVE: N_("A corrected roll keeps its place, and cannot come before another attack."),
    Why.FROM_A_SEAT: N_("The last thing that happened came from a player. Choose which you mean."),
    Why.LINK_STAYS_ENDED: N_(
        "A link that was ended cannot be brought back: give the new one. {reach}"
    ),
    Why.EARLIER_ENTRY: N_("Before it comes something that everyone saw."),
    Why.EARLIER_NOTE: N_("Before it comes a change to a secret note."),
    Why.IN_THE_WAY: N_("Something that came later is in the way: {cause}"),
    Why.OTHER_SESSION: N_("That belongs to session {session}."),
    Why.TAKEN_BACK: N_("That was taken back, so players no longer get its words."),
    Why.NO_WORDS: N_("That has no note, title, label or reason to reword."),
    Why.STRUCK: N_("That was taken back for good."),
    Why.NEVER_WITHHELD: N_("That stays on the record for good."),
    Why.STILL_STANDS: N_("That still stands. Take it back first."),
    Why.NOT_A_NOTE: N_("That is not a note."),
    Why.ALREADY_RETRACTED: N_("That was already taken back or corrected."),
    Why.NO_SEAL: N_("That holds no secret to reveal."),
    Why.ALREADY_REVEALED: N_("That is already revealed."),
    Why.SEAL_MISMATCH: N_("This is not the secret that was sealed. Go back to your latest backup."),
    Why.NOT_DISPUTED: N_("Nobody disputes that."),
    Why.OLDER_WORDS: N_(
        "Some words that were recorded by greffe 1.0 or 1.1 stay in this log as first written."
    ),
    Why.COUNTS_AGAIN: N_("What it replaced counts again."),
    Why.OTHERS_STAND: N_("The same still stands for the others. Take each one back in turn."),
    Why.AMEND_TO_MEND: N_("It can be amended, with the same dice."),
    Why.MEND_GOING_FORWARD: N_("It is too late to amend it, so put the sheets right from now on."),
    ScreenWhy.ALREADY_REVEALED: N_("That is already revealed."),
}
