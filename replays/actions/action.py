"""What an action is. Most commands of the domain serve as actions, unchanged."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.character import CharacterId
from greffe.domain.log.entry import Command
from greffe.replays.actions.memories import rewritten
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded


class Action(Struct, frozen=True, forbid_unknown_fields=True):
    """One that needs the screen, the clock or chance before there is a command to decide."""

    def open_to(self, who: CharacterId, table: Any) -> bool:
        """Whether this character's player may send it, with these very fields."""
        return False

    def submit(self, recorder: Recorder) -> Recorded:
        raise NotImplementedError

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


AnyAction = Command | Action
A = TypeVar("A", bound=AnyAction)


def submit(action: AnyAction, recorder: Recorder) -> Recorded:
    if isinstance(action, Action):
        return action.submit(recorder)
    return recorder.publish(rewritten(action, recorder))


class Several(Action, Generic[A], frozen=True, tag="several"):
    """Actions that get an entry each, in turn. All are recorded, or none."""

    actions: tuple[A, ...]

    def submit(self, recorder: Recorder) -> Recorded:
        if recorder.amending:
            raise Refusal(Why.ONE_AT_A_TIME)
        if not self.actions:
            raise Refusal(Why.NOBODY_IN_SCENE)
        return Recorded(None, results=tuple(submit(action, recorder) for action in self.actions))
