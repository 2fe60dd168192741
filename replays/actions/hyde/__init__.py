"""The actions of Hyde 1888."""

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Refusal
from greffe.domain.character import CharacterId
from greffe.domain.hyde.acts import HideAct
from greffe.domain.hyde.emotions import Down, Resist, Up
from greffe.domain.hyde.form import Revert
from greffe.domain.hyde.game import GAME
from greffe.domain.hyde.notices import HydeWhy
from greffe.replays.actions.action import Action, AnyAction
from greffe.replays.actions.notebook import NoteSecretly
from greffe.replays.actions.seals import seal
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded


class Hide(Action, frozen=True, tag="hyde.hide"):
    """An act that a character did as Hyde. The table gets only its seal."""

    who: CharacterId
    text: str

    def submit(self, recorder: Recorder) -> Recorded:
        limits.check_text(self.text, field="text")
        return seal(recorder, lambda sealed: HideAct(sealed, self.who), self.text)


ACTIONS = tuple(Hide if command is HideAct else command for command in GAME.commands)


def remedy(refusal: Refusal, action: AnyAction) -> AnyAction | None:
    match refusal.reason, action:
        case HydeWhy.IS_HYDE, Up(who=who) | Down(who=who) | Resist(who=who):
            return Revert(who)
        case HydeWhy.NEVER_TRANSFORMED | HydeWhy.THREE_ACTS_WRITTEN, Hide(who, text):
            return NoteSecretly(text, about=who)
    return None
