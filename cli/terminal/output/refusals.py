"""What the terminal adds to the cause of a refusal or a warning: the thing to type."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, Protocol, cast

from greffe.domain.basics.notices import Notice, Refusal, ScreenWhy, Why
from greffe.domain.campaign.notes import Note
from greffe.domain.character import CharacterId
from greffe.domain.games import part_of
from greffe.projections.text.language import N_, _, labelled
from greffe.projections.text.lines import typed
from greffe.projections.wording.refusals import game_of, phrased
from greffe.replays.actions.action import Several
from greffe.replays.actions.corrections import Amend, Reword, Strike, Undo

HINTS: Mapping[Enum, str] = {
    Why.NO_SESSION: N_("Open one with: session start"),
    Why.SESSION_OPEN: N_("Close it with: session end"),
    Why.NOTHING_TO_RESUME: N_("Leave out --resume."),
    Why.NO_SUCH_SESSION: N_("See: sessions"),
    Why.NO_SUCH_ENTRY: N_("See: log"),
    Why.NO_SUCH_RULE: N_("See: rules"),
    Why.NO_SUCH_CHARACTER: N_("See: sheet"),
    Why.NAME_TAKEN: N_("To change their sheet, use: edit"),
    Why.NOTHING_CHANGED: N_("For the options, see: edit --help"),
    Why.ALREADY_IN_SCENE: N_("See: status"),
    Why.NOT_IN_SCENE: N_("See: status"),
    Why.NOT_MARKED: N_("See: sheet"),
    Why.NO_ROUNDS: N_("Use --scenes."),
    Why.SCENE_IS_ON: N_("See: status"),
    Why.NOT_CALLED: N_("The GM makes one with: call"),
    Why.MORE_THAN_TERMS: N_("Use: answer"),
    Why.ALREADY_ABSENT: N_("To bring them back, use: enter"),
    Why.GROUP_OF_PLAYERS: N_("Add --npc."),
    Why.SECRET_PLAYER: N_("Add --npc."),
    Why.DRAWN_FACES_STAY: N_("Leave out --dice."),
    Why.COUNTS_IN_VAIN: N_("To test the total, use --dd."),
    Why.NOT_A_ROLL: N_("For example: dice 2d6"),
    Why.BAD_PROOF: N_("To find the damage, run: verify"),
    Why.ONE_AT_A_TIME: N_("Use: amend N"),
    Why.OTHER_SESSION: N_("Leave out --session."),
    Why.NO_WORDS: N_("Find its number with: log"),
    Why.REWORD_AGAIN: N_("Type it again: reword {entry} TEXT"),
    Why.NOT_A_NOTE: N_("Find its number with: log"),
    Why.NO_SEAL: N_("Find its number with: log"),
    Why.SEAL_MISMATCH: N_("Run: verify"),
    Why.NOT_DISPUTED: N_("First record: dispute {entry} TEXT"),
    Why.DICE_STAY_SPENT: N_("To keep a roll's dice, use amend."),
    Why.AMEND_TO_MEND: N_("Type the corrected command after: amend {entry}"),
    Why.MEND_GOING_FORWARD: N_("Use --fixes {entry}. To see what was due: audit {entry} --instead"),
    Why.NO_CHARACTERS: N_("To add one, see: add --help"),
    Why.NO_DICE: N_("See: log --rolls"),
    ScreenWhy.STILL_HIDDEN: N_("To show it, use: introduce --open"),
    ScreenWhy.NO_SUCH_NOTE: N_("See: notes --gm"),
    ScreenWhy.ANOTHER_KIND: N_("Use undo, then reveal."),
    ScreenWhy.NOT_A_WHISPER: N_("To tell everyone, use: reveal {id}"),
    ScreenWhy.WHISPER_WAITS: N_("To give it to its listeners alone, use: send {id}"),
    ScreenWhy.PREPARED: N_("Then type: send {id}"),
}


class GameHints(Protocol):
    HINTS: Mapping[Enum, str]

    def spelled(self, fix: Any, name: str) -> str:
        """The line that puts an entry right for the character of this name."""


def hint(notice: Notice) -> str:
    """The reason's own hint, or else its remedies as commands."""
    game = game_of(notice.reason)
    if template := (_hints_of(game).HINTS if game else HINTS).get(notice.reason):
        fields = cast(list[str], notice.facts.get("fields", []))
        return _(template, options=", ".join(f"--{name}" for name in fields), **phrased(notice))
    if not isinstance(notice, Refusal) or not notice.remedies:
        return ""
    lead = _("Say which one you mean") if notice.reason is Why.FROM_A_SEAT else _("This would work")
    return labelled(lead, ", ".join(_spelled(remedy, notice) for remedy in notice.remedies))


def _spelled(remedy: Any, refusal: Refusal) -> str:
    match remedy:
        case Undo(entry=None):
            return _("undo --earlier")
        case Undo(entry):
            return _("undo {entry}", entry=entry)
        case Amend(entry=entry):
            return _("amend {entry} …", entry=entry)
        case Strike(entry):
            return _("strike {entry}", entry=entry)
        case Reword(entry):
            return _("reword {entry} TEXT", entry=entry)
        case Note(after=entry):
            return _("note TEXT --after {entry}", entry=entry)
        case Several((Undo(entry=None), _new)):
            return _("undo, then the new command")
        case Several((Undo(entry), _again)) if refusal.reason is Why.IN_THE_WAY:
            return _("undo {entry}, then this again", entry=entry)
        case Several((Undo(entry), Strike())) if refusal.reason is Why.STILL_STANDS:
            return _("undo {entry}, then strike {entry}", entry=entry)
        case Several((Undo(entry), _new)):
            return _("undo {entry}, then the new command", entry=entry)
        case Several(fixes):
            return " ; ".join(_spelled(fix, refusal) for fix in fixes)
    names = cast(Mapping[CharacterId, str], refusal.facts["cast"])
    return _hints_of(str(game_of(remedy))).spelled(remedy, typed(names[remedy.who]))


def _hints_of(game: str) -> GameHints:
    return cast(GameHints, part_of(game, "greffe.cli.terminal.{game}.hints"))
