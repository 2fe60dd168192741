"""The names of the things that a test is made of. Traits, triggers and ranks keep their own."""

from greffe.domain.hyde.gauge import Cause
from greffe.domain.hyde.resolution import Modifier, Origin, Outcome
from greffe.domain.hyde.sheet import HydeSheet
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Tone

OUTCOMES = {
    Outcome.CRITICAL_FAILURE: (N_("critical failure"), Tone.BAD),
    Outcome.FAILURE: (N_("failure"), Tone.BAD),
    Outcome.PARTIAL: (N_("partial success"), Tone.MIXED),
    Outcome.SUCCESS: (N_("full success"), Tone.GOOD),
    Outcome.CRITICAL_SUCCESS: (N_("critical success"), Tone.GOOD),
}

CAUSES = {
    Cause.CHARGED_FAILURE: N_("failed a charged test"),
    Cause.CRITICAL_FAILURE: N_("critical failure"),
    Cause.PARTIAL_SUCCESS: N_("partial success"),
    Cause.TAKEN_BACK: N_("the first result no longer counts"),
    Cause.JOKER: N_("price of the Joker"),
    Cause.CONTAGION: N_("contagion"),
    Cause.RESISTANCE: N_("a contrary act"),
    Cause.HUMANITY: N_("shared humanity"),
    Cause.CHAPTER_END: N_("end of the chapter"),
    Cause.VISION: N_("a vision of Jekyll"),
    Cause.RULING: N_("the GM's ruling"),
    Cause.HUMAN_AGAIN: N_("human again"),
    Cause.NEW_SESSION: N_("new session"),
}

_ORIGINS = {
    Origin.GM: N_("the GM"),
    Origin.TALENT: N_("talent"),
    Origin.HOBBY: N_("hobby"),
    Origin.TRADE: N_("trade"),
    Origin.GEAR: N_("visible gear"),
    Origin.HYDE: N_("Hyde form"),
}


def outcome(result: Outcome) -> str:
    return _(OUTCOMES[result][0])


def emotion(sheet: HydeSheet) -> str:
    """What a character's gauge is called."""
    return sheet.trigger.title() if sheet.trigger else _("Emotion")


def origin(modifier: Modifier) -> str:
    return f"{_(_ORIGINS[modifier.origin])} {modifier.name}".rstrip()


def edge(modifier: Modifier) -> str:
    return f"{_('advantage') if modifier.value > 0 else _('disadvantage')} ({origin(modifier)})"
