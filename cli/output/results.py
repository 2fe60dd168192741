"""What a recorded command answers: its entry as the players may see it, and any warnings."""

from typing import TYPE_CHECKING

from greffe.cli.output.reply import Reply
from greffe.domain.basics.notices import Notice
from greffe.domain.campaign.corrections import Undo
from greffe.domain.log.events import Voided
from greffe.domain.screen import SecretUndone
from greffe.projections.describe.entries import entry_keys, tell
from greffe.projections.describe.rolls import roll_keys, roll_of
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, indented
from greffe.replays.application.recorder import Recorded

if TYPE_CHECKING:
    from greffe.cli.dispatch.context import Desk


def result_of(recorded: Recorded, desk: "Desk") -> Reply:
    keys: dict[str, object] = {"entry": None, "events": []}
    if moment := recorded.moment:
        keys, lines = entry_keys(moment), [*tell(moment), *_undone_roll(moment, desk)]
        if desk.for_gm:
            from greffe.projections.screen import secret_roll

            if roll := secret_roll(desk.campaign.screen, moment):
                keys["roll"] = roll_keys(roll, "sealed")
                lines.append(Line(str(roll.line), Tone.SECRET))
    elif isinstance(recorded.secret, SecretUndone):
        lines = [Line(_("The last command behind the screen is undone."), Tone.QUIET)]
    else:
        lines = [Line(_("Recorded behind the screen."), Tone.QUIET)]
    warnings = [(notice.code, _worded(notice)) for notice in recorded.warnings]
    return with_warnings(keys, list(indented(lines, moment.number if moment else "")), warnings)


def with_warnings(
    keys: dict[str, object], lines: list[Line], warnings: list[tuple[str, str]]
) -> Reply:
    keys["warnings"] = [{"code": code, "message": message} for code, message in warnings]
    return Reply(keys, lines + [Line(text, Tone.WARNING, margin="!") for _code, text in warnings])


def _undone_roll(moment: Moment, desk: "Desk") -> list[Line]:
    void = moment.entry.find(Voided) if isinstance(moment.entry.command, Undo) else None
    roll = void and roll_of(desk.history.moment(void.entry))
    return [Line(_("It was: {roll}", roll=roll.line), Tone.QUIET)] if roll else []


def _worded(notice: Notice) -> str:
    from greffe.projections.describe.notices import word

    return word(notice)
