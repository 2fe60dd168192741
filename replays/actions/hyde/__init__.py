"""The actions of Hyde 1888."""

from greffe.domain.basics import limits
from greffe.domain.hyde.acts import HideAct
from greffe.domain.hyde.game import GAME
from greffe.domain.table import CharacterId
from greffe.replays.actions.action import Action
from greffe.replays.actions.seals import seal
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded


class Hide(Action, frozen=True, tag="hyde.hide"):
    """An act that a character did as Hyde. The table gets only its seal."""

    who: CharacterId
    text: str

    def submit(self, recorder: Recorder) -> Recorded:
        limits.check_text(self.text)
        return seal(recorder, lambda sealed: HideAct(sealed, self.who), self.text)


ACTIONS = tuple(Hide if command is HideAct else command for command in GAME.commands)
